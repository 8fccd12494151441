// Valid C++ that the front end refuses. A comment gives the message that belongs to its line.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ingot/dsl.hpp>
#include <vector>

template <float (*Function)(float)>
constexpr auto with = ingot::model(ingot::input<1> | ingot::activation<Function>);

inline float variable = 1;
float elsewhere(float x);
inline void double_it(float& x) { x *= 2; }

// clang-format off
inline float loop(float x) {
  for (int i = 0; i < 3; ++i) x *= x;  // refused: an activation or a loss cannot contain a loop
  return x;
}
constexpr auto loops = with<loop>;
constexpr auto loops_too = with<loop>;

constexpr auto switches = with<[](float x) {
  switch (x > 0 ? 1 : 0) { default: return x; }  // refused: contain this statement
}>;

constexpr auto throws = with<[](float x) {
  if (x < 0) throw 1;  // refused: contain this statement
  return x;
}>;

inline float recursive(float x) { return x > 1 ? recursive(x / 2) : x; }  // refused: be recursive
constexpr auto recurses = with<recursive>;

inline float unfinished(float x) {
  if (x > 0) return x;
}  // refused: end without returning a value
constexpr auto falls_off = with<unfinished>;

constexpr auto uninitialised = with<[](float x) {
  float y;
  if (x > 0) y = x;
  return y;  // refused: read 'y' where it may have no value
}>;

constexpr auto keeps_state = with<[](float x) {
  static float total = 0;  // refused: keep state in 'total'
  return total += x;
}>;

constexpr auto keeps_first = with<[](float x) {
  static const float first = x;  // refused: read 'x', which is not a constant
  return first;
}>;

constexpr auto reads_global = with<[](float x) { return variable * x; }>;  // refused: 'variable', which is not
constexpr auto sets_global = with<[](float x) { variable = x; return x; }>;  // refused: its own local variables
constexpr auto no_body = with<[](float x) { return elsewhere(x); }>;  // refused: 'elsewhere', whose body is not
constexpr auto no_body_at_all = with<elsewhere>;  // refused: 'elsewhere', whose body is not
constexpr auto draws = with<[](float x) { return x * std::rand(); }>;  // refused: call 'rand'
constexpr auto prints = with<[](float x) { std::printf("%f", x); return x; }>;  // refused: call 'printf'
constexpr auto unknown = with<[](float x) { return std::nextafter(x, 1.F); }>;  // refused: call 'nextafter'
constexpr auto by_reference = with<[](float x) { double_it(x); return x; }>;  // refused: call 'double_it'
constexpr auto alias = with<[](float x) { float& y = x; y = 2; return x; }>;  // refused: of type 'float &'
constexpr auto pointer = with<[](float x) { return *&x; }>;  // refused: of type 'float *'
constexpr auto container = with<[](float x) { std::vector<float> y{x}; return y[0]; }>;  // refused: std::vector
constexpr auto wraps = with<[](float x) { return x * (unsigned(x) - 1); }>;  // refused: in 'unsigned int'
constexpr auto shifts = with<[](float x) { return x * (int(x) << 1); }>;  // refused: the operator '<<'
constexpr auto nested = with<[](float x) { return 2 * (x += 1); }>;  // refused: assign inside an expression
constexpr auto increments = with<[](float x) { return 2 * x++; }>;  // refused: contain this expression

constexpr auto table = with<[](float x) {
  constexpr float slopes[]{1, 2};
  return x * slopes[x > 0];  // refused: contain this expression
}>;

constexpr auto stale_capture = with<[](float x) {
  const auto before = [x] { return x; };
  x += 1;  // refused: assign to 'x', which a lambda captures
  return before();
}>;

constexpr auto in_a_loss = ingot::model(ingot::input<1> | ingot::dense<1>, ingot::loss<[](float x, float y) {
  while (x > y) x /= 2;  // refused: contain a loop
  return x;
}>);

inline auto not_constant = ingot::model(ingot::input<1> | ingot::relu);  // refused: a model must be constexpr
inline const auto faulty = ingot::model(ingot::relu);  // refused: a model must be constexpr
// clang-format on
