// Writes the biases that tell each row what it may attend to, and add its relative positions. One workgroup a row.
// They grow with the output, so they are made here and not uploaded.

struct Sizes {
  first_node: u32,
  rows: u32,
  tokens: u32,        // Of all sources.
  source_heads: u32,  // 1 if all heads share the bias.
  prefix_heads: u32,  // 0 if nothing attends to its prefix.
  stride: u32,        // Of a table of relative positions.
  source_reach: u32,
  prefix_reach: u32,
}

struct Node {
  parent: i32,
  position: i32,
  source_begin: u32,
  source_end: u32,
}

@group(0) @binding(0) var<storage> sizes: Sizes;
@group(0) @binding(1) var<storage> nodes: array<Node>;
@group(0) @binding(2) var<storage> source_table: array<f32>;
@group(0) @binding(3) var<storage> prefix_table: array<f32>;
@group(0) @binding(4) var<storage, read_write> source_bias: array<f32>;  // [source_heads, rows, tokens]
@group(0) @binding(5) var<storage, read_write> prefix_bias: array<f32>;  // [prefix_heads, rows, all nodes]

const THREADS = 64u;
// Finite, because a softmax over tiles subtracts one hidden score from another.
const HIDDEN = -1e30;

fn table_row(distance: i32, reach: u32) -> u32 {
  return u32(clamp(distance + i32(reach), 0, 2 * i32(reach))) * sizes.stride;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = group.x;
  let own = nodes[sizes.first_node + row];
  let node_count = sizes.first_node + sizes.rows;

  for (var token = thread; token < sizes.tokens; token += THREADS) {
    let is_seen = token >= own.source_begin && token < own.source_end;
    let relative = table_row(i32(token) - i32(own.source_begin) - own.position, sizes.source_reach);
    for (var head = 0u; head < sizes.source_heads; head++) {
      source_bias[(head * sizes.rows + row) * sizes.tokens + token] = select(HIDDEN, source_table[relative + head], is_seen);
    }
  }

  for (var head = 0u; head < sizes.prefix_heads; head++) {
    for (var node = thread; node < node_count; node += THREADS) {
      prefix_bias[(head * sizes.rows + row) * node_count + node] = HIDDEN;
    }
  }
  storageBarrier();
  for (var head = thread; head < sizes.prefix_heads; head += THREADS) {
    var node = i32(sizes.first_node + row);
    for (var back = 0; back <= own.position; back++) {
      let bias = prefix_table[table_row(-back, sizes.prefix_reach) + head];
      prefix_bias[(head * sizes.rows + row) * node_count + u32(node)] = bias;
      node = nodes[node].parent;
    }
  }
}
