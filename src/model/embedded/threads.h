#pragma once

namespace rowsight::embedded {

/// Running totals for this process.
struct Usage {
  double seconds;
  double processor_seconds;
  double preemptions;

  static Usage now();
};

/// Chooses each batch's number of threads. ggml's threads spin while they wait for each other,
/// which is fastest on free cores, but many times slower than one thread once another program
/// takes a core. So when that is seen, fewer are used for a while.
class Threads {
 public:
  explicit Threads(int most) : most_(most), reduced_(most) {}

  [[nodiscard]] int count(const Usage& now) const {
    return now.seconds < reduced_until_ ? reduced_ : most_;
  }
  /// Takes note of a batch that ran on `count(before)` threads.
  void observe(const Usage& before, const Usage& after);

 private:
  int most_;
  int reduced_;
  double reduced_until_ = 0;
  double pause_ = 0;  ///< The length of the last reduction; 0 once all cores were found free.
  Usage seen_{};      ///< Summed over the batches since the last decision.
};

}  // namespace rowsight::embedded
