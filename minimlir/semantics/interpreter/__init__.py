"""Running a program: values, memory, the machine, and the meanings of ops by dialect."""
