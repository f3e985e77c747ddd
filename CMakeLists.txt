cmake_minimum_required(VERSION 3.25)
project(numatype VERSION 0.1.0 LANGUAGES C CXX)

add_subdirectory(plugin)
add_subdirectory(runtime)
