cmake_minimum_required(VERSION 3.25)
project(query CXX)

find_package(rowsight 0.1 REQUIRED)
add_executable(query query.cpp)
target_link_libraries(query PRIVATE rowsight::rowsight)
