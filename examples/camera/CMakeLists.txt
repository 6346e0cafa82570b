cmake_minimum_required(VERSION 3.21)
project(camera LANGUAGES CXX)

find_package(anyview 0.4 REQUIRED)
# Debian's libopencv-videoio-dev comes without OpenCV's CMake files.
find_path(OPENCV_INCLUDE opencv2/videoio.hpp PATH_SUFFIXES opencv4 opencv5 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_VIDEOIO opencv_videoio REQUIRED)

add_executable(camera camera.cpp)
target_include_directories(camera SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_link_libraries(camera PRIVATE anyview::anyview ${OPENCV_CORE} ${OPENCV_VIDEOIO})
