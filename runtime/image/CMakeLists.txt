find_package(fmt REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG 1.6.31 REQUIRED)

file(STRINGS imagenet_classes.txt classes)
list(JOIN classes "\",\n\"" classes)
file(CONFIGURE OUTPUT imagenet_classes.inc CONTENT "\"@classes@\"\n" @ONLY)

add_library(ingot_image STATIC folder.cpp image.cpp imagenet.cpp jpeg.cpp orientation.cpp png.cpp prepare.cpp)
add_library(ingot::image ALIAS ingot_image)
file(GLOB headers ../include/ingot/image/*.hpp)
target_sources(ingot_image PUBLIC FILE_SET HEADERS BASE_DIRS ../include FILES ${headers})
target_include_directories(ingot_image PRIVATE .. "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(ingot_image PUBLIC ingot::runtime PRIVATE fmt::fmt JPEG::JPEG PNG::PNG)
