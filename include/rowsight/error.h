#pragma once

#include <stdexcept>

namespace rowsight {

/// A request that cannot continue. `what()` is one sentence that names the cause and the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked for something that makes no sense, whatever the files hold.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// The caller cancelled. Work that was finished stays in the caches.
class Cancelled : public Error {
 public:
  Cancelled() : Error("Stopped; the rows already read are kept for the next run.") {}
};

}  // namespace rowsight
