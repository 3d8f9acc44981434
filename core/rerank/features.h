// What the reranker knows of a candidate. Each feature adds up over a sentence, as a log-probability does, so one set
// of weights serves sentences of any length.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sotto {

enum Feature : uint8_t {
  kModel,       ///< The log-probability of the candidate.
  kLength,      ///< In tens of characters.
  kConsensus,   ///< Its chrF against the pool, from 0 to 1, times the pool's mean length.
  kReverse,     ///< The log-probability of the source, given the candidate.
  kFaults,      ///< How many of the checks for lost or invented content it fails.
  kCopied,      ///< How many words it has copied from the source. They flatter the reverse score.
  kAddress,     ///< -1 if it guesses the reader's gender. The wrong form of address is refused outright.
  kPronoun,     ///< 1 if it has a pronoun that agrees with the antecedent, less 1 if it has one that does not.
  kReaderTerm,  ///< For how many of the source's words it has the word that the reader typed.
  kEcho,        ///< How many of its words the reader has typed or read before.
  kProduct,     ///< 1 if it has a word of the product's name or category.
  kSense,       ///< -1 if it has another noun in the place of one that the model chose in view of the category.
  kMemory,      ///< Its chrF against the memory's nearest match, times that match's nearness and length.
  kFeatureCount,
};
using Features = std::array<float, kFeatureCount>;

struct FeatureName {
  const char* name;
  const char* reason;  ///< For when it decided the choice.
};

inline constexpr std::array<FeatureName, kFeatureCount> kFeatureNames = {{
    {"model", "The model finds it likeliest."},
    {"length", "It has the better length."},
    {"consensus", "It agrees best with the other candidates."},
    {"reverse", "It translates back to the original best."},
    {"faults", "It loses least of the original."},
    {"copied", "It leaves the right words untranslated."},
    {"address", "It addresses the reader in the right form."},
    {"pronoun", "Its pronoun agrees with the noun that the reader saw."},
    {"term", "It uses the reader's own word."},
    {"echo", "It keeps to the conversation's words."},
    {"product", "It fits the product."},
    {"sense", "It keeps the word that the model chose for this category."},
    {"memory", "It is nearest to an approved translation."},
}};

/// What a translation's confidence is estimated from.
enum Evidence : uint8_t {
  kBias,          ///< Always 1.
  kSureness,      ///< The mean log-probability of a token.
  kSurenessBack,  ///< The same for the way back. Without a reverse score, kSureness stands in.
  kProbability,   ///< Of the whole translation.
  /// Of the message, from 0 if it is long to 1 if it is one word. There, a single other word changes everything.
  kBrevity,
  kFaulty,     ///< 1 if it has a fault.
  kAgreement,  ///< Its chrF against the pool, from 0 to 1.
  kEvidenceCount,
};
using Evidences = std::array<float, kEvidenceCount>;

inline constexpr std::array<const char*, kEvidenceCount> kEvidenceNames = {
    "bias", "sureness", "reverse", "probability", "brevity", "faulty", "agreement"};

}  // namespace sotto
