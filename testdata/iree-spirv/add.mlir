// ../iree/build.sh compiles this.
func.func @add(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
  %sum = arith.addf %a, %b : tensor<64xf32>
  return %sum : tensor<64xf32>
}
