int combined_main(int argc, char** argv);

int main(int argc, char** argv) { return combined_main(argc, argv); }
