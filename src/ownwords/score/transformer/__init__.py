"""An encoder of BERT's kind: its published weights, and an int8 graph written from them."""
