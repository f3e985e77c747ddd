// The C compiler may be GCC, which would refuse the plugin's flags.
int twice(int number) { return 2 * number; }
