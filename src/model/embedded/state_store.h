#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <list>
#include <span>
#include <string>
#include <unordered_map>

#include "model/embedded/context.h"
#include "model/embedded/file_cache.h"

namespace rowsight::embedded {

/// The model's states for beginnings of prompts, so that they need not be computed again.
/// Where the context can rewind, a state covers only tokens `begin` to `end`, and a prompt is
/// restored from a chain of them. Otherwise it covers everything up to `end`.
class StateStore {
 public:
  /// `identity` must change whenever the same tokens would give another state.
  StateStore(std::string identity, FileCache files, std::size_t memory_bytes);

  /// Announces a prompt, so that storing others does not push out the states that it needs.
  void expect(TokenSpan prompt, std::span<const std::size_t> keep, bool can_rewind);
  /// Grows the sequence towards `wanted` as far as stored states reach.
  void restore(Sequence& sequence, TokenSpan wanted, std::span<const std::size_t> keep);
  /// Stores a state on disk or, failing that, in memory. `question` is what follows the prompt's
  /// kept part: prompts that end alike form a scan, which never pushes out its own states.
  void keep(const Sequence& sequence, std::size_t begin, std::size_t end, TokenSpan question);
  /// Stores a state in memory, in place of those unused for longest.
  void park(const Sequence& sequence, std::size_t begin, std::size_t end);
  /// Frees the memory of all parked states.
  void drop_parked() { parked_.clear(); }

 private:
  struct Parked {
    Tokens tokens;  ///< From the start of the prompt.
    std::size_t begin;
    std::string state;
  };
  struct Scan {
    FileCache::Time started;
    FileCache::Time last_seen;
  };

  [[nodiscard]] std::string key(TokenSpan tokens, std::size_t begin, bool can_rewind) const;
  bool restore_parked(Sequence& sequence, TokenSpan wanted);
  bool restore_filed(Sequence& sequence, TokenSpan wanted, std::span<const std::size_t> keep);
  FileCache::Time scan_start(TokenSpan question);

  std::string identity_;
  FileCache files_;
  std::size_t memory_bytes_;
  std::list<Parked> parked_;                     ///< Most recently used first.
  std::unordered_map<std::size_t, Scan> scans_;  ///< By the hash of their question.
};

}  // namespace rowsight::embedded
