// A model's files are refused with an ImportError, or give a pack that loads.
#include "tests/fuzz/micro_models.h"
#include "tests/fuzz/targets.h"

namespace sotto::fuzz {
namespace {

bool import_and_use(const Files& files) {
  try {
    Engine engine;
    use_pack(engine, import_files(files).load(engine));
    return true;
  } catch (const ImportError&) {
    return false;
  }
}

bool import_bundle(std::string_view input) { return import_and_use(unbundle(input)); }

bool import_with(Files files, const std::string& name, std::string_view bytes) {
  files[name] = bytes;
  return import_and_use(files);
}

std::vector<std::string> hugging_face_seeds() {
  Files family = micro_marian("bfloat16");
  const std::string weights = family.extract("model.safetensors").mapped();
  family[kSafetensorsHeader] = weights.substr(8, weights.find("}}") - 6);
  family["tokenizer_config.json"] = R"({"source_lang": "zlw", "target_lang": "mul"})";
  family["README.md"] = "---\nlanguage:\n- cs\n- 'pl'\ntags: [a, b]\nlicense: mit # see below\n---\n";
  family["target_vocab.json"] = family["vocab.json"];
  return {bundle(micro_t5(false)), bundle(micro_t5(true)), bundle(family), bundle(micro_marian("sharded"))};
}

}  // namespace

Target hugging_face_target() {
  return {import_bundle,
          hugging_face_seeds,
          {"null", "[]", "{}", "-1", "1e39", "\"F16\"", "\"BF16\"", "\"num_decoder_layers\":1,",
           "\"decoder_vocab_size\":8,", "\"share_encoder_decoder_embeddings\":false,", "\"tie_word_embeddings\":false,",
           "\"prompt_token\":3,"}};
}

Target torch_target() {
  static const std::string file = "pytorch_model.bin";
  return {[](std::string_view input) {
            static const Files folder = micro_marian("zip");
            return import_with(folder, file, input);
          },
          [] { return std::vector{micro_marian("zip")[file], micro_marian("legacy")[file]}; },
          {"ctorch._utils\n_rebuild_parameter\n", "ctorch\nHalfStorage\n", "J\xff\xff\xff\x7f", "J\xff\xff\xff\xff"}};
}

Target firefox_target() {
  return {import_bundle,
          [] { return std::vector{bundle(micro_firefox(true)), bundle(micro_firefox(false))}; },
          {"dec-depth: 2\n", "transformer-ffn-activation: relu\n", "---\n", "- ", ": [", " #"}};
}

Target shortlist_target() {
  return {[](std::string_view input) {
            static const Files folder = micro_firefox(true);
            return import_with(folder, kFirefoxShortlist, input);
          },
          [] { return std::vector{micro_firefox(true)[kFirefoxShortlist]}; },
          {std::string(8, '\0'), std::string(8, '\xff')}};
}

}  // namespace sotto::fuzz
