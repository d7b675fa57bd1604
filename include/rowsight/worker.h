#pragma once

#include <memory>
#include <string>

#include "rowsight/control.h"

namespace rowsight {

/// One engine of a cluster. Settings, jobs and results are texts that only this release of rowsight
/// understands; an engine with `RayOptions` writes and reads them.
class Worker {
 public:
  Worker(const std::string& settings, int threads);
  ~Worker();

  /// A failure is returned as a result too.
  std::string run(const std::string& job, Control& control);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight
