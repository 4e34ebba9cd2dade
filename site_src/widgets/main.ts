import "./tree/figure";
