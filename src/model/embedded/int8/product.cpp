#include "model/embedded/int8/product.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <omp.h>

#include <map>
#include <tuple>
#include <vector>

#include "model/embedded/file_cache.h"
#include "model/embedded/int8/cpu_engine.h"
#include "model/embedded/int8/rows.h"

namespace rowsight::embedded {
namespace {

using dnnl::memory;
using Type = memory::data_type;
using Order = memory::format_tag;
using Size = memory::dim;

/// Raise it when `convert_matrix` or `rotate_and_round` changes.
constexpr int format_version = 1;

/// Without VNNI, pairs of products are added in 16 bits, which only 7-bit weights cannot overflow.
int weight_limit() {
  const auto has = [](dnnl::cpu_isa isa) {
    const auto wanted = static_cast<unsigned>(isa);
    return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & wanted) == wanted;
  };
  return has(dnnl::cpu_isa::avx512_core_vnni) || has(dnnl::cpu_isa::avx2_vnni) ? 127 : 63;
}

dnnl::matmul::primitive_desc describe(Size rows, const memory::desc& weights) {
  const auto [inputs, outputs] = std::pair(weights.get_dims()[0], weights.get_dims()[1]);
  dnnl::primitive_attr attributes;
  attributes.set_scales_mask(DNNL_ARG_WEIGHTS, 1 << 1);
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  return {cpu_engine(),
          {{rows, inputs}, Type::u8, Order::ab},
          weights,
          {{1, outputs}, Type::f32, Order::ab},
          {{rows, outputs}, Type::f32, Order::ab},
          attributes};
}

/// The product whose weight layout serves all batch sizes and thread counts.
dnnl::matmul::primitive_desc typical_product(Size inputs, Size outputs) {
  constexpr Size typical_rows = 256;
  const int threads = omp_get_max_threads();
  omp_set_num_threads(1);
  auto product = describe(typical_rows, {{inputs, outputs}, Type::s8, Order::any});
  omp_set_num_threads(threads);
  return product;
}

/// Gives the row's scale, and the offset that cancels `int8_zero` in the activations.
std::pair<float, float> convert_row(const ggml_tensor& weights, Size row, int limit,
                                    std::uint8_t* rounded) {
  thread_local std::vector<float> values;
  values.resize(static_cast<std::size_t>(weights.ne[0]));
  ggml_get_type_traits(weights.type)
      ->to_float(static_cast<const char*>(weights.data) + row * static_cast<Size>(weights.nb[1]),
                 values.data(), weights.ne[0]);
  const float scale = rotate_and_round(values, limit, rounded);
  int sum = 0;
  const auto count = values.size();
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < count; ++i) {
    sum += rounded[i] - int8_zero;
    rounded[i] ^= int8_zero;  // The same number as a signed byte.
  }
  return {scale, -scale * static_cast<float>(int8_zero * sum)};
}

}  // namespace

std::string int8_layout(const ggml_tensor& weights) {
  const auto product = typical_product(weights.ne[0], weights.ne[1]);
  if (std::string_view(product.impl_info_str()).starts_with("ref")) return "";
  const auto layout = product.weights_desc();
  return fmt::format("{} {} {} {} {} {}", format_version, product.impl_info_str(), weight_limit(),
                     layout.get_strides(), layout.get_inner_blks(), layout.get_inner_idxs());
}

// The result holds the weights, then the scales, then the offsets.
std::string convert_matrix(const ggml_tensor& weights, int threads) {
  const Size inputs = weights.ne[0];
  const Size outputs = weights.ne[1];
  const auto layout = typical_product(inputs, outputs).weights_desc();
  const auto size = layout.get_size() + 2 * sizeof(float) * static_cast<std::size_t>(outputs);
  std::string converted;
  converted.reserve(size + FileCache::seal_bytes);
  converted.resize(size);
  auto* scales = reinterpret_cast<float*>(converted.data() + layout.get_size());
  std::vector<std::uint8_t> rounded(static_cast<std::size_t>(inputs * outputs));
  const int limit = weight_limit();
  omp_set_num_threads(threads);
#pragma omp parallel for
  for (Size row = 0; row < outputs; ++row)
    std::tie(scales[row], scales[outputs + row]) =
        convert_row(weights, row, limit, rounded.data() + row * inputs);

  memory from({{inputs, outputs}, Type::s8, Order::ba}, cpu_engine(), rounded.data());
  memory to(layout, cpu_engine(), converted.data());
  dnnl::stream stream(cpu_engine());
  dnnl::reorder(from, to).execute(stream, from, to);
  stream.wait();
  return converted;
}

struct Int8Product::State {
  struct Kernel {
    dnnl::matmul::primitive_desc description;
    dnnl::matmul primitive;
  };

  const Kernel& kernel(Size outputs) {
    constexpr std::size_t most_kernels = 256;
    if (kernels.size() > most_kernels) kernels.clear();
    auto& found = kernels[{rows, inputs, outputs, threads}];
    if (!found.primitive) {
      found.description = describe(rows, typical_product(inputs, outputs).weights_desc());
      found.primitive = dnnl::matmul(found.description);
    }
    return found;
  }

  dnnl::stream stream{cpu_engine()};
  std::map<std::tuple<Size, Size, Size, int>, Kernel> kernels;
  Size rows = 0;
  Size inputs = 0;
  int threads = 1;
  std::vector<std::uint8_t> rounded;
  std::vector<float> scales;
  std::vector<std::uint8_t> scratch;
};

Int8Product::Int8Product() : state_(std::make_unique<State>()) {}
Int8Product::~Int8Product() = default;

void Int8Product::set_input(const ggml_tensor& input, int threads) {
  auto& state = *state_;
  state.rows = ggml_nrows(&input);
  state.inputs = input.ne[0];
  state.threads = threads;
  const auto rows = static_cast<std::size_t>(state.rows);
  const auto width = static_cast<std::size_t>(state.inputs);
  state.rounded.resize(std::max(state.rounded.size(), rows * width));
  state.scales.resize(rows);
  const auto* values = static_cast<const float*>(input.data);
  omp_set_num_threads(threads);
#pragma omp parallel for if (rows > 1)
  for (std::size_t row = 0; row < rows; ++row)
    state.scales[row] =
        rotate_and_round({values + row * width, width}, 127, &state.rounded[row * width]);
}

void Int8Product::multiply(std::string_view converted, ggml_tensor& output) {
  auto& state = *state_;
  const auto& [description, primitive] = state.kernel(output.ne[0]);
  const auto width = static_cast<std::size_t>(output.ne[0]);
  auto* weights = const_cast<char*>(converted.data());  // oneDNN only reads them.
  auto* scales = weights + description.weights_desc().get_size();
  state.scratch.resize(std::max(state.scratch.size(), description.scratchpad_desc().get_size()));
  primitive.execute(
      state.stream,
      {{DNNL_ARG_SRC, {description.src_desc(), cpu_engine(), state.rounded.data()}},
       {DNNL_ARG_WEIGHTS, {description.weights_desc(), cpu_engine(), weights}},
       {DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS,
        {{{output.ne[0]}, Type::f32, Order::a}, cpu_engine(), scales}},
       {DNNL_ARG_BIAS, {description.bias_desc(), cpu_engine(), scales + width * sizeof(float)}},
       {DNNL_ARG_DST, {description.dst_desc(), cpu_engine(), output.data}},
       {DNNL_ARG_SCRATCHPAD, {description.scratchpad_desc(), cpu_engine(), state.scratch.data()}}});
  state.stream.wait();

  // Asking oneDNN to scale each row of the result would select its slow reference product.
  auto* values = static_cast<float*>(output.data);
  const auto rows = state.scales.size();
#pragma omp parallel for if (rows > 1)
  for (std::size_t row = 0; row < rows; ++row)
    scale_row({values + row * width, width}, state.scales[row]);
}

}  // namespace rowsight::embedded
