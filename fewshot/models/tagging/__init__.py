"""Methods that find spans, and the source stages that train their encoders."""
