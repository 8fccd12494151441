// Checks the export of `spread` against the file of expected values on its standard input. HEADER is its
// header, and NAMED(x) puts its name before x.
#include <math.h>
#include <stdio.h>

#include HEADER

static int wrong;

static void check(double actual) {
  double expected = 0;
  if (scanf("%lf", &expected) == 1 && fabs(actual / expected - 1) < 1e-4) return;
  printf("%g is not %g\n", actual, expected);
  wrong = 1;
}

int main(void) {
  static NAMED(workspace) workspace;
  double row[3], outputs[4], same_outputs[4], slopes[12];
  NAMED(interval) intervals[2];
  if (scanf("%lf %lf %lf", &row[0], &row[1], &row[2]) != 3) return 1;
  if (NAMED(predict_double)(row, 1, outputs, &workspace) ||
      NAMED(jacobian_double)(row, same_outputs, slopes, &workspace) ||
      NAMED(intervals_double)(row, 1, 0.9, intervals, &workspace))
    return 1;

  for (int i = 0; i < 4; ++i) check(outputs[i]);
  for (int i = 0; i < 12; ++i) check(slopes[i]);
  for (int i = 0; i < 2; ++i) {
    check(intervals[i].low);
    check(intervals[i].high);
  }
  if (!wrong) printf("right with %s\n", NAMED(instruction_set)());
  return wrong;
}
