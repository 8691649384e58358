"""The PostgreSQL database backend."""
