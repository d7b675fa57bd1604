#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Ways to take a text apart. Every result points into the text that was given.

namespace rowsight {

std::vector<std::string_view> sentences_of(std::string_view text);
/// Words and numbers, without the punctuation and space between them.
std::vector<std::string_view> word_spans(std::string_view text);

/// Overlapping pieces that cover the text, each of which `fits` unless it is a few bytes long.
std::vector<std::string_view> pieces_of(std::string_view text,
                                        const std::function<bool(std::string_view)>& fits);

/// The sentence that shares most words with `query`, those rare in the text counting most. Of
/// equals, the first.
std::string_view sentence_like(std::string_view text, std::string_view query);

/// The sentence most like the question and, if that is another, the opening one.
std::vector<std::string_view> key_sentences(std::string_view text, std::string_view question);

/// The whole sentences that `span`, which points into `text`, touches.
std::string_view sentences_around(std::string_view text, std::string_view span);

/// Where the text has the words of `wanted`, in a row, ignoring case, accents and punctuation.
/// An exact match is preferred, and then one in the sentence most like `hint`.
std::optional<std::string_view> find_words(std::string_view text, std::string_view wanted,
                                           std::string_view hint = {});

/// The longest run of the text's words that `other` has too; empty if there is none.
std::string_view longest_common_words(std::string_view text, std::string_view other);

}  // namespace rowsight
