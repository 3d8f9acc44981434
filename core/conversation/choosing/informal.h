// Makes a model write the informal address that it has hardly seen, as one trained on parliament and news has. Merely
// refusing "votre" is not enough: such a model would sooner write "mon" than "ton".
#pragma once

#include "core/conversation/drafting/draft.h"
#include "core/rerank/address_wish.h"

namespace sotto {

/// A decoder of the draft alone, whose source has a lead and whose hypotheses go on from that lead's informal
/// translation. Null if the pack was trained for the informal form, or a language has no lead.
std::unique_ptr<Decoder> after_informal_lead(const Draft& draft);

/// Forces an informal word in the place of the first formal one, has the model write the rest again, and repeats that.
std::optional<Hypothesis> force_informal(const Draft& draft, Decoder& decoder, const Start& start,
                                         const AddressWish& wish, Tokens formal);

}  // namespace sotto
