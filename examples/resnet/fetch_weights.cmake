# Downloads published ImageNet weights, and keeps them only if their hash is right.
#   cmake -D MODEL=resnet18 -D FILE=resnet18.safetensors -P fetch_weights.cmake
cmake_minimum_required(VERSION 3.25)

set(resnet18_hash 80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612)
set(resnet50_hash 773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb)
if(NOT DEFINED ${MODEL}_hash OR NOT FILE)
  message(FATAL_ERROR "Give MODEL, which is resnet18 or resnet50, and FILE.")
endif()

set(hub "$ENV{HF_ENDPOINT}")
if(NOT hub)
  set(hub https://huggingface.co)
endif()
string(REGEX REPLACE "/+$" "" hub "${hub}")
set(address "${hub}/timm/${MODEL}.a1_in1k/resolve/main/model.safetensors")

# Other programs may be fetching the same file.
string(RANDOM suffix)
set(partial "${FILE}.${suffix}.partial")
message(NOTICE "Fetching ${address}")
file(DOWNLOAD "${address}" "${partial}" TLS_VERIFY ON INACTIVITY_TIMEOUT 300 STATUS status)
list(POP_FRONT status failed)
if(NOT failed)
  file(SHA256 "${partial}" hash)
  if(hash STREQUAL "${${MODEL}_hash}")
    file(RENAME "${partial}" "${FILE}")
    return()
  endif()
  set(status "its SHA-256 is ${hash}, not ${${MODEL}_hash}")
endif()
file(REMOVE "${partial}")
message(FATAL_ERROR "The download failed: ${status}")
