cmake_minimum_required(VERSION 3.22)
project(nearest_depot LANGUAGES CXX)

find_package(waymark 0.1 REQUIRED COMPONENTS engine)

add_executable(nearest_depot nearest_depot.cpp)
target_link_libraries(nearest_depot PRIVATE waymark::engine)
