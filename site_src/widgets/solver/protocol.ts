/** The core's jobs and algorithms, as `build/protocol.py` writes them from the Python. */
export * from "../../.build/protocol";
