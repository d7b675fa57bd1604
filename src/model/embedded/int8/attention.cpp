#include "model/embedded/int8/attention.h"

#include <omp.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <dnnl.hpp>
#include <vector>

#include "model/embedded/int8/cpu_engine.h"
#include "model/embedded/int8/rows.h"

namespace rowsight::embedded {
namespace {

using Size = std::int64_t;

/// Minus infinity in 16 bits: the token does not see the cell.
constexpr ggml_fp16_t hidden = 0xFC00;

float parameter(const ggml_tensor& node, int index) {
  return std::bit_cast<float>(node.op_params[index]);
}

template <typename T>
T* row_of(const ggml_tensor& tensor, std::size_t row, std::size_t plane = 0,
          std::size_t slice = 0) {
  const auto offset = row * tensor.nb[1] + plane * tensor.nb[2] + slice * tensor.nb[3];
  return reinterpret_cast<T*>(static_cast<char*>(tensor.data) + offset);
}

/// Neighbouring tokens, and the mask's columns that any of them sees.
struct Group {
  Size slice = 0;  ///< llama.cpp cuts some batches into equal slices, each with its own mask.
  Size first = 0;
  Size tokens = 0;
  std::vector<int> columns;
};

/// Takes in tokens for as long as that costs less than giving the next its own group.
Group group_from(const ggml_tensor& mask, Size slice, Size first, Size end) {
  constexpr Size most_tokens = 96;
  constexpr Size fetching = 16;  // What it costs to fetch a cell, in tokens that attend to it.
  const Size width = mask.ne[0];
  std::vector<std::uint8_t> seen(width);
  Group group{.slice = slice, .first = first};
  for (Size cells = 0; first + group.tokens < end && group.tokens < most_tokens; ++group.tokens) {
    const auto* row = row_of<ggml_fp16_t>(mask, first + group.tokens, 0, slice);
    int own = 0;
    int fresh = 0;
    for (Size cell = 0; cell < width; ++cell) {
      const int sees = row[cell] != hidden ? 1 : 0;
      own += sees;
      fresh += sees & ~seen[cell];
    }
    const auto together = (cells + fresh) * (fetching + group.tokens + 1);
    if (together > cells * (fetching + group.tokens) + own * (fetching + 1)) break;
    for (Size cell = 0; cell < width; ++cell) seen[cell] |= row[cell] != hidden ? 1 : 0;
    cells += fresh;
  }
  for (int cell = 0; cell < width; ++cell)
    if (seen[cell] != 0) group.columns.push_back(cell);
  return group;
}

/// One head's keys or values for the cells, as rows of floats.
void fetch(const ggml_tensor& cache, Size head, std::span<const int> cells,
           std::vector<float>& to) {
  to.resize(cells.size() * cache.ne[0]);
  widen_rows(row_of<ggml_fp16_t>(cache, 0, head), cache.nb[1] / sizeof(ggml_fp16_t), cache.ne[0],
             cells, to.data());
}

void attend_group(ggml_tensor& node, const Group& group) {
  const auto& queries = *node.src[0];
  const auto& keys = *node.src[1];
  const auto& values = *node.src[2];
  const Size tokens = group.tokens;
  // oneDNN compiles a softmax for each shape, so there are few.
  const Size cells = std::ssize(group.columns);
  const Size width = (cells + 31) / 32 * 32;
  auto places = group.columns;  // In the cache; a list may say which cell each column stands for.
  if (const auto* list = node.src[5])
    for (auto& place : places) place = row_of<std::int32_t>(*list, group.slice)[place];
  std::vector<float> mask(tokens * width, -INFINITY);
  for (Size token = 0; token < tokens; ++token) {
    const auto* row = row_of<ggml_fp16_t>(*node.src[3], group.first + token, 0, group.slice);
    for (Size i = 0; i < cells; ++i)
      if (row[group.columns[i]] != hidden && places[i] >= 0) mask[token * width + i] = 0;
  }
  for (auto& place : places) place = std::max(place, 0);
  const dnnl::memory::desc shape({tokens, width}, dnnl::memory::data_type::f32,
                                 dnnl::memory::format_tag::ab);
  const dnnl::softmax_forward softmax({cpu_engine(), dnnl::prop_kind::forward_inference,
                                       dnnl::algorithm::softmax_accurate, shape, shape, 1});
  const Size heads = queries.ne[2];
  const Size sharing = heads / keys.ne[2];

#pragma omp parallel for
  for (Size shared = 0; shared < keys.ne[2]; ++shared) {
    thread_local std::vector<float> own_keys;
    thread_local std::vector<float> own_values;
    thread_local std::vector<float> weights;
    thread_local dnnl::stream stream(cpu_engine());
    fetch(keys, shared, places, own_keys);
    fetch(values, shared, places, own_values);
    for (Size head = shared * sharing; head < (shared + 1) * sharing; ++head) {
      weights = mask;
      dnnl::sgemm('N', 'T', tokens, cells, keys.ne[0], parameter(node, 0),
                  row_of<float>(queries, group.first, head, group.slice),
                  static_cast<Size>(queries.nb[1] / sizeof(float)), own_keys.data(), keys.ne[0], 1,
                  weights.data(), width);
      const dnnl::memory both(shape, cpu_engine(), weights.data());
      softmax.execute(stream, {{DNNL_ARG_SRC, both}, {DNNL_ARG_DST, both}});
      dnnl::sgemm('N', 'N', tokens, values.ne[0], cells, 1, weights.data(), width,
                  own_values.data(), values.ne[0], 0,
                  row_of<float>(node, head, group.first, group.slice), heads * values.ne[0]);
    }
  }
}

}  // namespace

bool can_attend(const ggml_tensor& node) {
  if (node.op != GGML_OP_FLASH_ATTN_EXT) return false;
  const auto* queries = node.src[0];
  const auto* mask = node.src[3];
  const bool plain = mask != nullptr && node.src[4] == nullptr && parameter(node, 1) == 0 &&
                     parameter(node, 2) == 0;
  return plain && queries->ne[1] > 1 && node.src[1]->ne[3] == 1 && mask->ne[3] == queries->ne[3] &&
         queries->type == GGML_TYPE_F32 && mask->ne[2] == 1 && mask->type == GGML_TYPE_F16 &&
         node.src[1]->type == GGML_TYPE_F16 && node.src[2]->type == GGML_TYPE_F16;
}

void attend(ggml_tensor& node, int threads) {
  omp_set_num_threads(threads);
  const auto& queries = *node.src[0];
  for (Size slice = 0; slice < queries.ne[3]; ++slice) {
    for (Size first = 0; first < queries.ne[1];) {
      const auto group = group_from(*node.src[3], slice, first, queries.ne[1]);
      attend_group(node, group);
      first += group.tokens;
    }
  }
}

}  // namespace rowsight::embedded
