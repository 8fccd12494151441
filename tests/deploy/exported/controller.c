#include "controller.h"

#include <stdio.h>

int main(void) {
  static controller_workspace workspace;
  const float inputs[CONTROLLER_INPUTS] = {0};
  float outputs[CONTROLLER_OUTPUTS];
  const char* fault = controller_predict(inputs, 1, outputs, &workspace);
  printf("%s; the first output is %f\n", fault ? fault : "predicted", outputs[0]);
  return 0;
}
