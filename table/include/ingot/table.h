/* The table of kernels: all that the runtime knows of a compiled model.
 *
 * Kernels allocate nothing, throw nothing, start no threads and keep no global state. They flush
 * denormals while they run, on every thread, and restore the caller's floating-point mode. */
#ifndef INGOT_TABLE_H
#define INGOT_TABLE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Parameters, prepared values, gradients, statistics, optimiser state and workspaces start on a
 * multiple of this many bytes. Users' rows need only the alignment of a float. */
enum { INGOT_ALIGNMENT = 64 };

/* The shape of one sample, or of a parameter, as PyTorch has it. */
typedef struct ingot_shape {
  size_t rank;
  const size_t* extents;
  size_t size; /* the product of the extents */
} ingot_shape;

/* ---- Parameters ---- */

typedef enum ingot_tensor_kind {
  INGOT_TRAINED,       /* has a gradient */
  INGOT_FROZEN,        /* a parameter or a statistic that training leaves alone */
  INGOT_STATISTIC,     /* replaced by each training step: batch norm's running mean and variance */
  INGOT_COUNTER,       /* an I64 count of training steps; takes no room in the flat vector */
  INGOT_FROZEN_COUNTER /* the same, but never advanced */
} ingot_tensor_kind;

/* Position i on this axis lies (i / panel) * panel_stride + (i % panel) * stride floats along. */
typedef struct ingot_axis {
  size_t extent, stride, panel, panel_stride;
} ingot_axis;

/* One entry of PyTorch's state_dict. Its elements in row-major order are those of `axes` in row-major
 * order: the axes may split or drop dimensions of `shape`. */
typedef struct ingot_tensor {
  const char* key;
  ingot_shape shape;
  ingot_tensor_kind kind;
  float low, high; /* initial values are uniform on [low, high] */
  size_t offset;   /* of the first element in the flat vector */
  size_t axis_count;
  const ingot_axis* axes;
} ingot_tensor;

/* ---- Calling a kernel ---- */

/* The caller's threads. `run` calls work(data, w) once for each w below `workers`, in any order or at
 * once, and returns when all have. Results depend on `workers`, never on timing. */
typedef struct ingot_team {
  size_t workers;
  void (*run)(void* context, size_t workers, void (*work)(void* data, size_t worker), void* data);
  void* context;
} ingot_team;

/* Makes a call one share of a larger batch. Each sum over rows (the loss, gradients, batch statistics)
 * passes through `sum`, on the calling thread, which must replace it with its total over all shares.
 * Every share makes the same sequence of such calls, even one with no rows. */
typedef struct ingot_share {
  size_t first_row, total_rows;
  void (*sum)(void* context, float* values, size_t count);
  void* context;
} ingot_share;

/* Positions first[i] to last[i] - 1 along each axis after the channels. A series has only the first. */
typedef struct ingot_box {
  size_t first[2], last[2];
} ingot_box;

/* Rows are dense and row-major, in PyTorch's layout. A kernel ignores the members that it does not
 * name. What it writes must not overlap what it reads. */
typedef struct ingot_call {
  size_t rows;
  const float* parameters; /* the flat vector */
  const float* prepared;   /* filled by the `prepare` of the kernel's group */
  const float* input;
  const float* target;    /* a class is its index, as a float */
  const float* black_box; /* another model's prediction, for the losses that take one */
  const float* cotangent;
  const float* baseline;
  const float* path;
  const ingot_box* changed;
  float* output;
  float* gradient;
  float* loss;
  float* statistics;
  uint64_t seed;            /* of dropout's masks; give each step its own */
  void* workspace;          /* workspace_size bytes; holds nothing between calls */
  const ingot_team* team;   /* null for the calling thread alone */
  const ingot_share* share; /* null for a whole batch */
} ingot_call;

/* `run` is null in a kernel that the model lacks or that KERNELS left out. */
typedef struct ingot_kernel {
  void (*run)(const ingot_call* call);
  /* In bytes; never falls as either argument grows. Only `train` of a network with batch statistics
   * needs more without bound as the rows grow. */
  size_t (*workspace_size)(size_t rows, size_t workers);
  double cycles_per_row; /* the cost model's estimate, for deciding whether threads pay */
} ingot_kernel;

/* Work on parameters alone, shared by a group of kernels. `prepare` reads `parameters` and fills
 * `output` with `size` floats, which the group's kernels then take as `prepared`. */
typedef struct ingot_preparation {
  size_t size;
  ingot_kernel prepare;
} ingot_preparation;

typedef struct ingot_tap {
  const char* name;
  ingot_shape shape;
  ingot_kernel until; /* input -> output, the tap's values */
  ingot_kernel from;  /* input, the tap's values -> output; absent if a path bypasses the tap */
} ingot_tap;

/* ---- Optimisers ---- */

typedef enum ingot_rule { INGOT_SGD, INGOT_ADAGRAD, INGOT_ADAM } ingot_rule;

/* One step of torch.optim's rule on `count` floats, a multiple of 16, where
 *   g = gradient_scale * gradient + weight_decay * p,  and first  p *= shrink  (AdamW's decay).
 * SGD:     first = beta1 * first + g;  p -= rate * first;  with a null `first`, p -= rate * g
 * Adagrad: second += g * g;  p -= rate * g / (sqrt(second) + epsilon)
 * Adam:    first += (1 - beta1) * (g - first);  second += (1 - beta2) * (g * g - second);
 *          p -= rate * first / (sqrt(second) * second_scale + epsilon)
 * The caller folds Adam's bias corrections into `rate` and `second_scale`. Epsilon must be positive. */
typedef struct ingot_update {
  ingot_rule rule;
  size_t count;
  float* parameters;
  const float* gradient;
  float* first;
  float* second;
  float rate, gradient_scale, weight_decay, shrink, epsilon, second_scale;
  double beta1, beta2;
} ingot_update;

/* ---- What the outputs mean ---- */

/* With K targets and M components, a row of outputs holds: */
typedef enum ingot_head_kind {
  INGOT_HEAD_OTHER,           /* K values of an activation, a pool or the like */
  INGOT_HEAD_LINEAR,          /* K values of a dense or convolutional layer */
  INGOT_HEAD_SIGMOID,         /* K independent probabilities */
  INGOT_HEAD_SOFTMAX,         /* the probabilities of K classes */
  INGOT_HEAD_NORMAL,          /* K means, K sigmas */
  INGOT_HEAD_SIGMA,           /* K sigmas round a black box's K means */
  INGOT_HEAD_MIXTURE,         /* M weights, M x K means, M x K sigmas */
  INGOT_HEAD_LAPLACE_MIXTURE, /* M weights, M x K locations, M x K scales, M x K asymmetries in (0, 1) */
  INGOT_HEAD_QUANTILES,       /* M rising quantiles of one target, at `levels` */
  INGOT_HEAD_CONCENTRATION    /* the concentration of a Dirichlet round a black box's K probabilities */
} ingot_head_kind;

typedef struct ingot_head {
  ingot_head_kind kind;
  size_t targets, components; /* K and M; M is 1 where it has no meaning */
  const double* levels;
} ingot_head;

/* How a photo becomes an input: the shorter side is resized, the centre cropped to the input's height
 * and width, and each channel, on a scale of 0 to 1, normalised. */
typedef struct ingot_image_recipe {
  size_t resize;
  float mean[3], deviation[3];
} ingot_image_recipe;

typedef struct ingot_layer {
  const char* key;  /* empty for a layer that takes no number */
  const char* text; /* as declared, such as "dense<64>" */
  ingot_shape output;
  size_t parameter_count;
} ingot_layer;

/* ---- The table ---- */

typedef struct ingot_table {
  const char* name;            /* of the model's variable */
  const char* instruction_set; /* "avx512", "avx2", "sse2" or "neon" */

  ingot_shape input, output;
  ingot_head head;
  const char* loss;      /* "mse", "cross_entropy" and so on; "custom" for loss<f>; null for none */
  size_t target_size;    /* floats of `target` in a row */
  size_t black_box_size; /* floats of `black_box` in a row; 0 if the loss takes none */
  const ingot_image_recipe* image_recipe; /* null unless the model declares one */
  size_t layer_count;
  const ingot_layer* layers;

  /* The flat vector holds trained parameters, then statistics, then frozen values. Each size is a
   * multiple of 16. Floats that belong to no tensor must be zero, there and in the `gradient` and the
   * `statistics` that `train` is given; they stay so. */
  size_t parameters_size, trained_size, statistics_size;
  size_t tensor_count;
  const ingot_tensor* tensors;

  /* KERNELS predict. These read `parameters` and `prepared`. */
  ingot_preparation for_prediction;
  ingot_kernel predict; /* input -> output */
  size_t tap_count;
  const ingot_tap* taps; /* "logits" is always among them */

  /* KERNELS train. These read `parameters` alone. */
  /* input, target, black_box, seed -> loss (the mean), gradient (trained_size floats), statistics
   * (statistics_size floats, the new values of that part of the flat vector) */
  ingot_kernel train;
  ingot_kernel evaluate; /* input, target, black_box -> loss, with the network as it predicts */
  /* Returns whether every new parameter is finite. */
  int (*update)(const ingot_update* update);
  double (*squared_norm)(const float* values, size_t count); /* count is a multiple of 16 */

  /* KERNELS gradient. These read `parameters` and `prepared`. */
  ingot_preparation for_gradients;
  ingot_kernel input_gradient; /* input, cotangent (of the outputs) -> output, gradient (of the input) */
  ingot_kernel logit_gradient; /* the same for the network that ends at the tap "logits" */

  /* KERNELS explain, which brings predict and gradient with it. These three read what `for_gradients`
   * prepares. */
  /* `input_gradient` where `input` and `output` are one sample that all the rows share. Absent where there is
   * a `class_map`. */
  ingot_kernel jacobian;
  /* A row of `path` is a place a and a weight w; `input`, `baseline`, `cotangent` (of the logits) and
   * `gradient` are one sample. gradient = the sum over rows of w times the logits' gradient at
   * baseline + a * (input - baseline). */
  ingot_kernel path_gradient;
  /* input, baseline, cotangent -> output (the logits), gradient (DeepLIFT's multipliers). Absent if a layer
   * mixes several values nonlinearly, as layer norm and a mixture's weights do. */
  ingot_kernel deeplift;

  /* These two read what `for_prediction` prepares. */
  /* input, target (a logit's index, or -1 for the largest) -> output (the logits), gradient (a value for
   * each position of `maps`: the sum over channels of the map times that logit's gradient summed over the
   * channel). Divided by the number of positions, that is Grad-CAM. Absent without a convolution. */
  ingot_kernel class_map;
  ingot_shape maps; /* the tap "maps", or else the last values that have positions */
  int pools_maps;   /* the network ends in global pooling and a dense layer, so `class_map` gives CAM */
  /* input, changed -> output (the logits), for exactly `revised_rows` rows. The workspace keeps every layer's
   * values from one call to the next, and a call computes only what the box in which each row has changed
   * reaches. `changed` is null in a workspace's first call. Absent where it would save nothing. */
  ingot_kernel revise;
  size_t revised_rows;
} ingot_table;

#ifdef __cplusplus
}
#endif

#endif
