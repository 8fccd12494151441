name: ingot-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.12
  - pytorch-cpu
  - torchvision =*=cpu*
  - captum
  - onnxruntime =*=*cpu
  - onnx
  - jax
  - jaxlib =*=cpu*
  - optax
  - scikit-learn
  - safetensors
  - pandas
  - pillow
  - matplotlib-base
