#include "tests/core/fixtures.h"
#include "tests/fuzz/micro_models.h"

using namespace sotto;
using namespace std::string_literals;

namespace {

const std::string kFirefoxModel = "model.ende.intgemm.alphas.bin";

std::string directions_of(const Imported& imported) {
  std::string list;
  for (const Direction& d : imported.manifest.directions) list += d.from + '>' + d.to + (d.fallback ? "? " : " ");
  return list;
}

}  // namespace

TEST_CASE("every form of a checkpoint gives the same pack") {
  const std::string form = GENERATE("bfloat16", "sharded", "zip", "legacy");
  CAPTURE(form);
  CHECK((Imported(fixture("checkpoints/" + form)).shards == Imported(fixture("checkpoints/float32")).shards));
}

TEST_CASE("a pack has the model's directions and licence") {
  CHECK(directions_of(Imported(fixture("tiny-t5"))) == "de>en en>de ");
  CHECK(directions_of(Imported(fixture("tiny-t5"), {.from = "fr", .to = "en"})) == "fr>en ");
  CHECK(directions_of(Imported(fixture("tiny-flan-t5"))).ends_with("fr>en? en>ro? ro>en? "));
  CHECK(directions_of(Imported(fixture("tiny-marian"))) == "en>de ");
  CHECK(directions_of(Imported(fixture("tiny-ssru-de-en"))) == "de>en ");
  CHECK(Imported(fixture("tiny-marian")).manifest.licence == "cc-by-sa-4.0");

  const Scratch bare("tiny-ssru-en-de");
  std::filesystem::remove(bare.folder / "README.md");
  CHECK(Imported(bare.folder).manifest.licence == "MPL-2.0");
}

TEST_CASE("a target-language token starts the source") {
  CHECK(directions_of(Imported(fixture("checkpoints/zip"))) == "eng>deu eng>fra ");
  const DirectedModel french = Imported(fixture("checkpoints/zip"), {.from = "en", .to = "fra"}).model();
  CHECK(french.source_tokens("he") == Tokens{3, 9, 4, 0});
  CHECK_FAULT(Imported(fixture("checkpoints/zip"), {.from = "en", .to = "ko"}), ImportError, "'ko'");
}

TEST_CASE("a family of source languages is read from the model card") {
  const Scratch model("tiny-marian");
  model.write("tokenizer_config.json", R"({"source_lang": "zlw", "target_lang": "en"})");
  model.write("README.md", "---\r\nlanguage: \r\n- cs\r\n- 'pl'\r\n- en\r\ntags:\r\n- ko\r\n---\r\nlicense: no\r\n");
  const Imported imported(model.folder);
  CHECK(directions_of(imported) == "cs>en? pl>en? zlw>en? ");
  CHECK(imported.manifest.licence == "unknown");
}

TEST_CASE("a Marian model whose vocab.json lacks a side's pieces is refused") {
  const Scratch model("tiny-marian");
  model.write("vocab.json", R"({"</s>": 0, "<unk>": 1})");
  CHECK_FAULT(Imported(model.folder), ImportError, "source.spm: only 2 of its");
}

TEST_CASE("a tied Marian model's stored output layer is not read") {
  const Scratch model("checkpoints/legacy");
  model.replace("pytorch_model.bin", "lm_head.weight", "unused_.weight");
  model.replace("pytorch_model.bin", "X\x11\0\0\0final_logits_bias"s, "X\x0e\0\0\0lm_head.weight"s);
  CHECK(Imported(model.folder).manifest.to_json().find("\"output") == std::string::npos);
}

TEST_CASE("a truncated or missing file is named") {
  const auto [name, file] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"tiny-t5", "model.safetensors"},
      {"tiny-t5", "config.json"},
      {"tiny-t5", "spiece.model"},
      {"tiny-marian", "vocab.json"},
      {"tiny-marian", "target.spm"},
      {"checkpoints/sharded", "model-00002-of-00002.safetensors"},
      {"checkpoints/zip", "pytorch_model.bin"},
      {"checkpoints/legacy", "pytorch_model.bin"},
      {"tiny-ssru-en-de", kFirefoxModel},
      {"tiny-ssru-en-de", "lex.50.50.ende.s2t.bin"},
      {"tiny-ssru-en-de", "vocab.ende.spm"},
  }));
  const Scratch model(name);
  const std::string whole = model.read(file);
  for (const size_t size : {whole.size() * 9 / 10, whole.size() / 2, whole.size() / 50, size_t{0}}) {
    CAPTURE(name, file, size);
    model.write(file, whole.substr(0, size));
    CHECK_FAULT(Imported(model.folder), ImportError, file);
  }
}

TEST_CASE("a pickle that names anything but tensors is refused") {
  const Scratch model(GENERATE("checkpoints/zip", "checkpoints/legacy"));
  model.replace("pytorch_model.bin", "collections\nOrderedDict", "subprocess\ncheck_output");
  CHECK_FAULT(Imported(model.folder), ImportError, "pytorch_model.bin: the pickle names \"subprocess.check_output\"");
}

TEST_CASE("an unsupported model is refused with its cause") {
  const auto import_with = [](const std::string& name, const std::string& file, const std::string& old_bytes,
                              const std::string& new_bytes) {
    const Scratch model(name);
    model.replace(file, old_bytes, new_bytes);
    return Imported(model.folder);
  };
  CHECK_FAULT(import_with("tiny-t5", "config.json", "\"t5\"", "\"bart\""), ImportError, "\"bart\"");
  CHECK_FAULT(import_with("tiny-t5", "config.json", "\"d_ff\": 256", "\"d_ff\": 300"), ImportError, "[256,64]");
  CHECK_FAULT(import_with("tiny-t5", "config.json", "\"d_model\": 64", "\"d_model\": 999999"), ImportError, "'width'");
  CHECK_FAULT(import_with("tiny-t5", "model.safetensors", "\"F16\"", "\"I16\""), ImportError, "unsupported type");
  CHECK_FAULT(import_with("tiny-ssru-en-de", kFirefoxModel, "dec-cell: ssru", "dec-cell: lstm"), ImportError, "lstm");
  CHECK_FAULT(Imported(fixture("checkpoints")), ImportError, "holds no model");

  const Scratch pointer("tiny-t5");
  pointer.write("model.safetensors", "version https://git-lfs.github.com/spec/v1\n");
  CHECK_FAULT(Imported(pointer.folder), ImportError, "Git LFS");
}

TEST_CASE("a model whose files contradict each other is refused with its cause") {
  const auto import_with = [](fuzz::Files files, const std::string& file, const std::string& old_bytes,
                              const std::string& new_bytes) {
    files.at(file).replace(files.at(file).find(old_bytes), old_bytes.size(), new_bytes);
    return fuzz::import_files(files);
  };
  const fuzz::Files marian = fuzz::micro_marian("legacy");
  const std::string own_vocabulary = R"({"share_encoder_decoder_embeddings": false, "decoder_vocab_size": 40,)";
  CHECK_FAULT(import_with(marian, "config.json", "\"vocab_size\": 32", "\"vocab_size\": 0"), ImportError,
              "'vocab_size'");
  CHECK_FAULT(import_with(marian, "config.json", "{", own_vocabulary), ImportError, "target_vocab.json is missing");
  CHECK_FAULT(import_with(marian, "pytorch_model.bin", "X\x11\0\0\0final"s, "X\x11\x10\0\0final"s), ImportError,
              "no tensor's name");
  CHECK_FAULT(import_with(marian, "pytorch_model.bin", "K\x10K\x01\x86", "K\x10\x85"), ImportError, "strides");
  CHECK_FAULT(import_with(fuzz::micro_t5(false), fuzz::kSafetensorsHeader, "[0,192]", "[0,96]"), ImportError,
              "192 bytes apart");

  // A piece that starts with a NUL is no fault: it matches no text. One of the trie's two builders throws on it.
  CHECK_NOTHROW(import_with(fuzz::micro_firefox(true), "vocab.spm", "\1X", "\1\0"s));

  const std::string deep = "{\"sotto\": " + std::string(200'000, '[') + std::string(200'000, ']') + ',';
  CHECK_FAULT(import_with(marian, "config.json", "{", deep), ImportError, "config.json is nested");
}

TEST_CASE("a vocabulary's normalisation rules are not followed out of their table, nor round in it") {
  // The trie's unit for "H": its label, that a rule ends there, and from bit 10 the way to its children.
  const std::string unit = "H\x05\0\0"s;
  fuzz::Files files = fuzz::micro_t5(false);
  std::string& vocabulary = files.at("spiece.model");
  vocabulary.replace(vocabulary.find(unit), unit.size(), GENERATE("H\xff\xff\x7f"s, "H\x21\x01\0"s));
  CHECK_FALSE(fuzz::import_files(files).model().source_tokens(std::string(100, 'H')).empty());
}

TEST_CASE("a model that is too large for a pack is refused before any of it is written") {
  const Scratch model("tiny-t5");
  model.replace("config.json", "\"d_model\": 64", "\"d_model\": 4096");
  model.replace("config.json", "\"d_ff\": 256", "\"d_ff\": 16384");
  model.replace("config.json", "\"num_layers\": 2", "\"num_layers\": 3");
  CHECK_FAULT(Imported(model.folder), ImportError, "has the shape");
  model.replace("config.json", "\"num_layers\": 3", "\"num_layers\": 4");
  CHECK_FAULT(Imported(model.folder), ImportError, "over 1092 million weights");
}
