// Makes a translation hold every phrase that its constraint asks for.
//
// Most translations do so by themselves, and pay nothing. Where one lacks a phrase, the model is asked how likely the
// phrase is before each of its words. It is forced at the likeliest places, and the rest is decoded again from there,
// so it replaces a miscopy and does not stand beside it. Grid beam search gives the same guarantee, but multiplies the
// cost of every sentence.
#pragma once

#include "core/search/beam.h"

namespace sotto {

/// `beam_search` from starts that have a constraint. What the best hypothesis of each lacks is then inserted. A phrase
/// stays missing only if the constraint allows it nowhere.
std::vector<std::vector<Hypothesis>> search_and_insert(Decoder& decoder, const Architecture& architecture,
                                                       std::span<const Start> starts, Beam beam);

}  // namespace sotto
