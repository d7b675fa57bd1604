#include "model/embedded/int8/signs.h"

#include <random>
#include <vector>

namespace rowsight::embedded {

const float* random_signs(std::size_t count) {
  thread_local std::vector<float> signs;
  thread_local std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  while (signs.size() < count) signs.push_back(random() % 2 == 0 ? 1 : -1);
  return signs.data();
}

}  // namespace rowsight::embedded
