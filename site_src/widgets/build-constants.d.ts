// Filled in by the asset build: a digest of the sources, and the names of the files to load.
declare const RELEASE: string;
declare const RUNTIME: string;
declare const STDLIB: string;
declare const WHOLE_STDLIB: string;
declare const CORE: string;
