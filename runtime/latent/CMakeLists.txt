target_sources(ingot_runtime PRIVATE codes.cpp neighbours.cpp principal_components.cpp)
target_sources(ingot_runtime PUBLIC FILE_SET HEADERS FILES ../include/ingot/latent.hpp)
