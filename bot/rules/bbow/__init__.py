"""The rules of BBOW. A function that changes a sheet returns a new one."""
