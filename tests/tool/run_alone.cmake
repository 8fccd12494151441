# MPI's processes spin while they wait, so two that must share a core make almost no progress.
list(FILTER tool_tests_TESTS INCLUDE REGEX MPI)
foreach(name IN LISTS tool_tests_TESTS)
  set_tests_properties("${name}" PROPERTIES RUN_SERIAL ON)
endforeach()
