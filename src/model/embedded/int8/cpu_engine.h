#pragma once

#include <dnnl.hpp>

namespace rowsight::embedded {

inline const dnnl::engine& cpu_engine() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

}  // namespace rowsight::embedded
