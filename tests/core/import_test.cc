#include <random>

#include "tests/core/fixtures.h"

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

TEST_CASE("damaged headers give a pack or an import error, and nothing else") {
  const auto [name, file] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"checkpoints/float32", "model.safetensors"},
      {"checkpoints/zip", "pytorch_model.bin"},
      {"checkpoints/legacy", "pytorch_model.bin"},
      {"tiny-ssru-en-de", kFirefoxModel},
  }));
  const Scratch model(name);
  const std::string whole = model.read(file);
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 200; ++round) {
    std::string bytes = whole;
    const size_t place = random() % 5000;
    bytes[name.ends_with("zip") && round % 2 ? bytes.size() - 1 - place : place] = static_cast<char>(random());
    model.write(file, bytes);
    try {
      const Imported imported(model.folder);
    } catch (const ImportError&) {
      ++refused;
    }
  }
  CHECK(refused > 40);
}
