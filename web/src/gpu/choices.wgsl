// From logits to what search needs: each row's best tokens and its asked ones, with their log-probabilities.
// One workgroup a row. ONNX Runtime's TopK alone takes 122 dispatches for a vocabulary of 32,000.

struct Sizes {
  vocabulary: u32,
  best: u32,
}

struct Request {
  shortlist: i32,  // Where its bits start, in words. Negative for none.
  first_asked: u32,
  asked: u32,
  first_answer: u32,
}

struct Choice {
  token: i32,
  value: f32,
}

@group(0) @binding(0) var<storage> sizes: Sizes;
@group(0) @binding(1) var<storage> logits: array<f32>;
@group(0) @binding(2) var<storage> requests: array<Request>;
@group(0) @binding(3) var<storage> asked: array<u32>;
@group(0) @binding(4) var<storage> shortlists: array<u32>;
@group(0) @binding(5) var<storage, read_write> answers: array<Choice>;

const THREADS = 128u;
const NONE = Choice(-1, -1e30);

var<workgroup> leaders: array<Choice, THREADS>;  // The best of each thread's tokens that is not taken yet.
var<workgroup> sums: array<f32, THREADS>;
var<workgroup> winner: Choice;
var<private> row: u32;
var<private> request: Request;

fn logit(token: u32) -> f32 {
  return logits[row * sizes.vocabulary + token];
}

fn is_listed(token: u32) -> bool {
  return request.shortlist < 0 || extractBits(shortlists[u32(request.shortlist) + token / 32], token % 32, 1) == 1;
}

fn beats(a: Choice, b: Choice) -> bool {
  return a.value > b.value || (a.value == b.value && a.token < b.token);
}

fn leader_after(taken: Choice, thread: u32) -> Choice {
  var leader = NONE;
  for (var token = thread; token < sizes.vocabulary; token += THREADS) {
    let choice = Choice(i32(token), logit(token));
    if beats(choice, leader) && beats(taken, choice) && is_listed(token) {
      leader = choice;
    }
  }
  return leader;
}

fn elect(thread: u32) -> Choice {
  workgroupBarrier();
  if thread == 0 {
    var leader = NONE;
    for (var other = 0u; other < THREADS; other++) {
      if beats(leaders[other], leader) {
        leader = leaders[other];
      }
    }
    winner = leader;
  }
  workgroupBarrier();
  return winner;
}

// As on the processor, probabilities are relative to the shortlist and the tokens that were asked for.
fn normaliser(thread: u32, highest: f32) -> f32 {
  var sum = 0.0;
  for (var token = thread; token < sizes.vocabulary; token += THREADS) {
    sum += select(0.0, exp(logit(token) - highest), is_listed(token));
  }
  for (var i = thread; i < request.asked; i += THREADS) {
    let token = asked[request.first_asked + i];
    sum += select(exp(logit(token) - highest), 0.0, is_listed(token));
  }
  sums[thread] = sum;
  workgroupBarrier();
  sum = 0.0;
  for (var other = 0u; other < THREADS; other++) {
    sum += sums[other];
  }
  return highest + log(sum);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  row = group.x;
  request = requests[row];
  leaders[thread] = leader_after(Choice(-1, 1e30), thread);
  var choice = elect(thread);
  let total = normaliser(thread, choice.value);

  for (var rank = 0u; rank < sizes.best; rank++) {
    if rank > 0 {
      if u32(choice.token) % THREADS == thread {
        leaders[thread] = leader_after(choice, thread);
      }
      choice = elect(thread);
    }
    if thread == 0 {
      answers[request.first_answer + rank] = Choice(choice.token, choice.value - total);
    }
  }
  for (var i = thread; i < request.asked; i += THREADS) {
    let token = asked[request.first_asked + i];
    answers[request.first_answer + sizes.best + i] = Choice(i32(token), logit(token) - total);
  }
}
