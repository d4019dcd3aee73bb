"""What the operator does from the command line, beside a running bot or without one."""
