#pragma once

#include <llama-cpp.h>

#include <filesystem>
#include <string>

namespace rowsight::embedded {

/// Prepares llama.cpp, once, and keeps it from printing.
void start_llama();

/// Tells model files apart by size, time of change and first bytes, without loading them.
std::string file_identity(const std::filesystem::path& file);

/// Maps a GGUF file into memory, printing nothing. Throws an `Error` that says what is wrong.
llama_model_ptr load_weights(const std::filesystem::path& file);

/// Whether the model turns a text into one vector, rather than continuing it.
bool is_embedding_model(const llama_model& model);

/// The first error that llama.cpp logged on this thread since the last call.
std::string take_llama_error();

}  // namespace rowsight::embedded
