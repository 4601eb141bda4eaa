"""The processes behind `serve`, `demo` and `worker`."""
