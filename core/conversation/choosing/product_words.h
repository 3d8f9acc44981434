// The words of a product's name and category in the target language. A page may be in either language, so a level of
// the path that has a word of the sentence is taken to be in the sentence's, and translated: "Sunglasses" then gives
// "Sonnenbrillen", which tells what "glasses" are.
#pragma once

#include "core/conversation/context/message.h"
#include "core/conversation/drafting/model.h"

namespace sotto {

class ProductWords {
 public:
  /// `model` must outlive this.
  ProductWords(const DirectedModel& model, const Context& context);

  bool empty() const { return levels_.empty(); }
  /// Folded.
  std::vector<std::string> words_for(std::string_view sentence);

 private:
  struct Level {
    std::string text;
    std::optional<std::string> translation = {};  ///< Made on first use.
  };
  std::string translate(std::string_view text) const;

  const DirectedModel& model_;
  std::vector<Level> levels_;
};

}  // namespace sotto
