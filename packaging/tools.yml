name: ingot-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
