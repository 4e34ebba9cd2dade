import "./board/figure";
import "./tree/figure";
import "./cost/figure";
