#include <algorithm>

#include "authoring/paraphrase.h"
#include "authoring/writer.h"

namespace rowsight::authoring {
namespace {

constexpr std::size_t tries_per_question = 40;

std::vector<Draft> make_drafts(Writer& writer, std::span<const Sample> samples, Sort sort,
                               std::size_t wanted) {
  auto patterns = templates();
  std::erase_if(patterns,
                [&](const Template& one) { return one.answerable() != (sort == Sort::symbolic); });
  patterns = writer.dice.shuffled(std::move(patterns));
  std::vector<Draft> drafts;
  Pool drafted;
  const auto first = writer.dice.below(samples.size());
  for (std::size_t tries = 0; drafts.size() < wanted && tries < tries_per_question * wanted;
       ++tries) {
    // A table that suits no template must not hold up the others.
    const auto& sample =
        samples[(first + drafts.size() + tries / tries_per_question) % samples.size()];
    auto draft = fill(patterns[tries % patterns.size()], sample, writer.noun, writer.dice);
    if (!draft) continue;
    if (draft->fault.empty() &&
        (writer.pool.has_like(draft->question) || !drafted.offer(draft->question)))
      draft->fault = "near duplicate";
    if (draft->fault.empty()) {
      drafts.push_back(std::move(*draft));
    } else {
      writer.pool.discard(sort_name(sort), draft->fault);
    }
  }
  return drafts;
}

}  // namespace

void add_from_templates(Writer& writer, std::span<const Sample> samples, Sort sort,
                        std::size_t wanted) {
  constexpr int spare_tokens = 16;
  auto drafts = make_drafts(writer, samples, sort, wanted);
  std::vector<GenerateRequest> requests;
  for (const auto& draft : drafts) {
    const auto& plain = draft.question.text;
    requests.push_back({.prompt = make_prompt("author/paraphrase", {{"question", plain}}),
                        .max_tokens = writer.model.count_tokens(plain) + spare_tokens,
                        .stop = {"\n"},
                        .draft_source = plain});
  }
  const auto paraphrases = writer.write(requests);
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    auto& question = drafts[i].question;
    const auto fault =
        paraphrases[i] == question.text ? "unchanged" : paraphrase_fault(drafts[i], paraphrases[i]);
    if (fault.empty()) {
      writer.pool.pass("paraphrases");
      question.text = paraphrases[i];
      question.model_labelled = {"question"};
    } else {
      writer.pool.discard("paraphrases", fault);
    }
    writer.pool.offer(std::move(question));
  }
}

}  // namespace rowsight::authoring
