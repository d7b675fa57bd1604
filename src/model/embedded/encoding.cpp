#include "model/embedded/encoding.h"

#include "util/text.h"

namespace rowsight::embedded {
namespace {

/// Collects text from the template and from messages, and tokenises it at each markup token.
class Encoder {
 public:
  explicit Encoder(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {
    result_.tokens = vocabulary.opening();
  }

  void add_template_text(std::string_view text) {
    for (const Token token : vocabulary_.with_markup(text)) {
      if (!vocabulary_.is_markup(token)) continue;
      const auto spelling = vocabulary_.text(token);
      const auto start = text.find(spelling);
      if (start == std::string_view::npos) continue;
      add_text(text.substr(0, start));
      end_run();
      if (result_.tokens != Tokens{token} || vocabulary_.opening().empty())
        result_.tokens.push_back(token);
      swallowing_space_ = vocabulary_.swallows_space(token);
      text.remove_prefix(start + spelling.size());
    }
    add_text(text);
  }

  void add_message(const Message& message, bool trimmed) {
    const std::string_view whole = message.text;
    const auto text = trimmed ? trim(whole) : whole;
    const auto skipped = text.empty() ? 0 : static_cast<std::size_t>(text.data() - whole.data());
    std::vector<std::size_t> marks;
    for (const auto offset : message.keep)
      if (offset <= whole.size()) marks.push_back(std::max(offset, skipped) - skipped);
    add_marked_text(text, std::move(marks));
  }

  void add_reply_start(const Prompt& prompt) {
    std::vector<std::size_t> marks;
    if (!prompt.messages.empty()) {
      const auto& last = prompt.messages.back();
      for (const auto offset : last.keep)
        if (offset > last.text.size()) marks.push_back(offset - last.text.size());
    }
    add_marked_text(prompt.reply_start, std::move(marks));
  }

  void add_text(std::string_view text) {
    if (swallowing_space_ && run_.empty())
      text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    run_ += text;
  }

  EncodedPrompt finish() {
    result_.tail = run_;
    result_.tail_start = result_.tokens.size();
    end_run();
    return std::move(result_);
  }

 private:
  void add_marked_text(std::string_view text, std::vector<std::size_t> marks) {
    std::ranges::sort(marks);
    std::size_t done = 0;
    for (const auto mark : marks) {
      const auto end = std::min(mark, text.size());
      add_text(text.substr(done, end - done));
      keep_offsets_.push_back(run_.size());
      done = end;
    }
    add_text(text.substr(done));
  }

  void end_run() {
    const auto tokens = vocabulary_.plain(run_);
    for (const auto offset : keep_offsets_) {
      const auto before = vocabulary_.plain(std::string_view(run_).substr(0, offset));
      const auto length = result_.tokens.size() + common_length(before, tokens);
      if (length > (result_.keep.empty() ? 0 : result_.keep.back())) result_.keep.push_back(length);
    }
    append(result_.tokens, tokens);
    run_.clear();
    keep_offsets_.clear();
  }

  const Vocabulary& vocabulary_;
  EncodedPrompt result_;
  std::string run_;                        ///< Text since the last markup token.
  std::vector<std::size_t> keep_offsets_;  ///< In `run_`.
  bool swallowing_space_ = false;
};

}  // namespace

EncodedPrompt encode(const Prompt& prompt, const ChatLayout& layout, const Vocabulary& vocabulary) {
  Encoder encoder(vocabulary);
  for (const auto& gap : layout.gaps) {
    encoder.add_template_text(gap.before);
    encoder.add_message(prompt.messages[gap.message], gap.trimmed);
  }
  encoder.add_template_text(layout.ending);
  encoder.add_reply_start(prompt);
  return encoder.finish();
}

}  // namespace rowsight::embedded
