find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(ZLIB REQUIRED)

add_library(ingot_runtime STATIC
  network/any_network.cpp network/buffer.cpp network/data_checks.cpp network/differentiator.cpp
  network/kernel_calls.cpp network/layout.cpp network/metadata_format.cpp network/predict.cpp network/roles.cpp
  network/state_dict.cpp network/team.cpp network/weights_file.cpp network/workspace.cpp
  train/batches.cpp train/checkpoint.cpp train/choose_scaling.cpp train/fit.cpp train/identity.cpp train/plan.cpp
  train/scaled_rows.cpp train/signals.cpp train/stepper.cpp train/trainer.cpp train/training_data.cpp)
add_library(ingot::runtime ALIAS ingot_runtime)
set(headers any_network buffer differentiator fit metadata network optimizer process_group runtime scale_gradient scale_row
            trainer workspace)
list(TRANSFORM headers REPLACE ".+" "include/ingot/\\0.hpp")
target_sources(ingot_runtime PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers} include/ingot/reminder/models.kernels.hpp)
target_include_directories(ingot_runtime PRIVATE .
  INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include/ingot/reminder>"
            $<INSTALL_INTERFACE:include/ingot/reminder>)
# Training finds divergence by its infinities and NaNs, and a checkpoint knows its data by the scaled bits.
target_compile_options(ingot_runtime PRIVATE -fno-fast-math -ffp-contract=off)
# OpenMP's library is named, not its target: a user's compiler may have another OpenMP than ours had.
set(openmp_library ${OpenMP_CXX_LIBRARIES})
list(FILTER openmp_library EXCLUDE REGEX "/libpthread[^/]*$")
separate_arguments(openmp_flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
set_source_files_properties(network/team.cpp PROPERTIES COMPILE_OPTIONS "${openmp_flags}")
target_link_libraries(ingot_runtime
  PUBLIC ingot::table ingot::data
  PRIVATE fmt::fmt ZLIB::ZLIB ${openmp_library} "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")

option(INGOT_MPI "Build ingot::mpi if MPICH is found" ON)
add_subdirectory(explain)
add_subdirectory(latent)

option(INGOT_MPI "Build ingot::mpi if MPI is found" ON)
if(INGOT_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(INGOT_MPI AND MPI_C_FOUND)
  include(CheckSymbolExists)
  check_symbol_exists(MPICH_NUMVERSION "${MPI_C_HEADER_DIR}/mpi.h" INGOT_MPI_IS_MPICH)
endif()
if(INGOT_MPI AND INGOT_MPI_IS_MPICH)
  add_library(ingot_mpi STATIC mpi/mpi_world.cpp)
  add_library(ingot::mpi ALIAS ingot_mpi)
  target_sources(ingot_mpi PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/ingot/mpi.hpp)
  target_compile_definitions(ingot_mpi PRIVATE MPICH_SKIP_MPICXX)
  target_include_directories(ingot_mpi SYSTEM PRIVATE ${MPI_C_INCLUDE_DIRS})
  target_link_libraries(ingot_mpi PUBLIC ingot::runtime PRIVATE ${CMAKE_DL_LIBS})
endif()
