target_sources(ingot_runtime PRIVATE
  black_box.cpp calibrate.cpp crps.cpp ensemble.cpp evaluate.cpp fit_ensemble.cpp
  fit_probabilities.cpp minimise.cpp outliers.cpp predictor.cpp set_aside.cpp stored.cpp targets.cpp)
set(headers black_box calibrate calibrate_row calibration distribution ensemble evaluate pieces prediction
            predictor row_outputs sample)
list(TRANSFORM headers REPLACE ".+" "../include/ingot/uncertainty/\\0.hpp")
target_sources(ingot_runtime PUBLIC FILE_SET HEADERS FILES ../include/ingot/uncertainty.hpp ${headers})

target_sources(ingot_plot PRIVATE pictures.cpp PUBLIC FILE_SET HEADERS FILES ../include/ingot/plot/uncertainty.hpp)
target_link_libraries(ingot_plot PUBLIC ingot::runtime)
