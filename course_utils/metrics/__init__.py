"""The arithmetic of the course. It draws nothing and reads no file. SciPy is imported only where it is called."""
