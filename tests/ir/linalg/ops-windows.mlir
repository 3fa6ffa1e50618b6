module {
  func.func @conv_1d(%arg0: memref<4xf32>, %arg1: memref<3xf32>, %arg2: memref<2xf32>) {
    linalg.conv_1d ins(%arg0, %arg1 : memref<4xf32>, memref<3xf32>) outs(%arg2 : memref<2xf32>)
    return
  }
  func.func @conv_2d(%arg0: memref<4x4xf32>, %arg1: memref<2x3xf32>, %arg2: memref<3x2xf32>) {
    linalg.conv_2d ins(%arg0, %arg1 : memref<4x4xf32>, memref<2x3xf32>) outs(%arg2 : memref<3x2xf32>)
    return
  }
  func.func @conv_3d(%arg0: memref<3x4x4xf32>, %arg1: memref<2x2x3xf32>, %arg2: memref<2x3x2xf32>) {
    linalg.conv_3d ins(%arg0, %arg1 : memref<3x4x4xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<2x3x2xf32>)
    return
  }
  func.func @conv_1d_nwc_wcf(%arg0: memref<2x5x2xf32>, %arg1: memref<3x2x3xf32>, %arg2: memref<2x2x3xf32>) {
    linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xf32>, memref<3x2x3xf32>) outs(%arg2 : memref<2x2x3xf32>)
    return
  }
  func.func @conv_1d_ncw_fcw(%arg0: memref<2x2x5xf32>, %arg1: memref<3x2x3xf32>, %arg2: memref<2x3x2xf32>) {
    linalg.conv_1d_ncw_fcw {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x2x5xf32>, memref<3x2x3xf32>) outs(%arg2 : memref<2x3x2xf32>)
    return
  }
  func.func @conv_2d_nhwc_hwcf(%arg0: memref<2x6x8x2xf32>, %arg1: memref<2x3x2x3xf32>, %arg2: memref<2x3x2x3xf32>) {
    linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<2x3x2x3xf32>) outs(%arg2 : memref<2x3x2x3xf32>)
    return
  }
  func.func @conv_2d_nhwc_hwcf_q(%arg0: memref<2x6x8x2xi8>, %arg1: memref<2x3x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x3x2x3xi32>) {
    linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x6x8x2xi8>, memref<2x3x2x3xi8>, i32, i32) outs(%arg4 : memref<2x3x2x3xi32>)
    return
  }
  func.func @conv_2d_nhwc_fhwc(%arg0: memref<2x6x8x2xf32>, %arg1: memref<3x2x3x2xf32>, %arg2: memref<2x3x2x3xf32>) {
    linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<3x2x3x2xf32>) outs(%arg2 : memref<2x3x2x3xf32>)
    return
  }
  func.func @conv_2d_nhwc_fhwc_q(%arg0: memref<2x6x8x2xi8>, %arg1: memref<3x2x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x3x2x3xi32>) {
    linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x6x8x2xi8>, memref<3x2x3x2xi8>, i32, i32) outs(%arg4 : memref<2x3x2x3xi32>)
    return
  }
  func.func @conv_2d_nchw_fchw(%arg0: memref<2x2x6x8xf32>, %arg1: memref<3x2x2x3xf32>, %arg2: memref<2x3x3x2xf32>) {
    linalg.conv_2d_nchw_fchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x2x6x8xf32>, memref<3x2x2x3xf32>) outs(%arg2 : memref<2x3x3x2xf32>)
    return
  }
  func.func @conv_2d_nchw_fchw_q(%arg0: memref<2x2x6x8xi8>, %arg1: memref<3x2x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x3x3x2xi32>) {
    linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x2x6x8xi8>, memref<3x2x2x3xi8>, i32, i32) outs(%arg4 : memref<2x3x3x2xi32>)
    return
  }
  func.func @conv_2d_ngchw_fgchw(%arg0: memref<2x2x2x6x8xf32>, %arg1: memref<3x2x2x2x3xf32>, %arg2: memref<2x2x3x3x2xf32>) {
    linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x2x2x6x8xf32>, memref<3x2x2x2x3xf32>) outs(%arg2 : memref<2x2x3x3x2xf32>)
    return
  }
  func.func @conv_2d_ngchw_gfchw(%arg0: memref<2x2x2x6x8xf32>, %arg1: memref<2x3x2x2x3xf32>, %arg2: memref<2x2x3x3x2xf32>) {
    linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x2x2x6x8xf32>, memref<2x3x2x2x3xf32>) outs(%arg2 : memref<2x2x3x3x2xf32>)
    return
  }
  func.func @conv_2d_ngchw_gfchw_q(%arg0: memref<2x2x2x6x8xi8>, %arg1: memref<2x3x2x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x2x3x3x2xi32>) {
    linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x2x2x6x8xi8>, memref<2x3x2x2x3xi8>, i32, i32) outs(%arg4 : memref<2x2x3x3x2xi32>)
    return
  }
  func.func @conv_2d_nhwgc_gfhwc(%arg0: memref<2x6x8x2x2xf32>, %arg1: memref<2x3x2x3x2xf32>, %arg2: memref<2x3x2x2x3xf32>) {
    linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2x2xf32>, memref<2x3x2x3x2xf32>) outs(%arg2 : memref<2x3x2x2x3xf32>)
    return
  }
  func.func @conv_2d_nhwgc_gfhwc_q(%arg0: memref<2x6x8x2x2xi8>, %arg1: memref<2x3x2x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x3x2x2x3xi32>) {
    linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x6x8x2x2xi8>, memref<2x3x2x3x2xi8>, i32, i32) outs(%arg4 : memref<2x3x2x2x3xi32>)
    return
  }
  func.func @conv_3d_ndhwc_dhwcf(%arg0: memref<2x4x9x8x2xf32>, %arg1: memref<2x2x3x2x3xf32>, %arg2: memref<2x2x3x2x3xf32>) {
    linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x4x9x8x2xf32>, memref<2x2x3x2x3xf32>) outs(%arg2 : memref<2x2x3x2x3xf32>)
    return
  }
  func.func @conv_3d_ndhwc_dhwcf_q(%arg0: memref<2x4x9x8x2xi8>, %arg1: memref<2x2x3x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x2x3x2x3xi32>) {
    linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x4x9x8x2xi8>, memref<2x2x3x2x3xi8>, i32, i32) outs(%arg4 : memref<2x2x3x2x3xi32>)
    return
  }
  func.func @conv_3d_ncdhw_fcdhw(%arg0: memref<2x2x4x9x8xf32>, %arg1: memref<3x2x2x2x3xf32>, %arg2: memref<2x3x2x3x2xf32>) {
    linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x2x4x9x8xf32>, memref<3x2x2x2x3xf32>) outs(%arg2 : memref<2x3x2x3x2xf32>)
    return
  }
  func.func @depthwise_conv_1d_nwc_wc(%arg0: memref<2x5x2xf32>, %arg1: memref<3x2xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xf32>, memref<3x2xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @depthwise_conv_1d_ncw_cw(%arg0: memref<2x2x5xf32>, %arg1: memref<2x3xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.depthwise_conv_1d_ncw_cw {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x2x5xf32>, memref<2x3xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @depthwise_conv_1d_nwc_wcm(%arg0: memref<2x5x2xf32>, %arg1: memref<3x2x3xf32>, %arg2: memref<2x2x2x3xf32>) {
    linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xf32>, memref<3x2x3xf32>) outs(%arg2 : memref<2x2x2x3xf32>)
    return
  }
  func.func @depthwise_conv_2d_nhwc_hwc(%arg0: memref<2x6x8x2xf32>, %arg1: memref<2x3x2xf32>, %arg2: memref<2x3x2x2xf32>) {
    linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<2x3x2xf32>) outs(%arg2 : memref<2x3x2x2xf32>)
    return
  }
  func.func @depthwise_conv_2d_nhwc_hwc_q(%arg0: memref<2x6x8x2xi8>, %arg1: memref<2x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x3x2x2xi32>) {
    linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x6x8x2xi8>, memref<2x3x2xi8>, i32, i32) outs(%arg4 : memref<2x3x2x2xi32>)
    return
  }
  func.func @depthwise_conv_2d_nchw_chw(%arg0: memref<2x2x6x8xf32>, %arg1: memref<2x2x3xf32>, %arg2: memref<2x2x3x2xf32>) {
    linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x2x6x8xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<2x2x3x2xf32>)
    return
  }
  func.func @depthwise_conv_2d_nhwc_hwcm(%arg0: memref<2x6x8x2xf32>, %arg1: memref<2x3x2x3xf32>, %arg2: memref<2x3x2x2x3xf32>) {
    linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<2x3x2x3xf32>) outs(%arg2 : memref<2x3x2x2x3xf32>)
    return
  }
  func.func @depthwise_conv_2d_nhwc_hwcm_q(%arg0: memref<2x6x8x2xi8>, %arg1: memref<2x3x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: memref<2x3x2x2x3xi32>) {
    linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x6x8x2xi8>, memref<2x3x2x3xi8>, i32, i32) outs(%arg4 : memref<2x3x2x2x3xi32>)
    return
  }
  func.func @depthwise_conv_3d_ndhwc_dhwc(%arg0: memref<2x4x9x8x2xf32>, %arg1: memref<2x2x3x2xf32>, %arg2: memref<2x2x3x2x2xf32>) {
    linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x4x9x8x2xf32>, memref<2x2x3x2xf32>) outs(%arg2 : memref<2x2x3x2x2xf32>)
    return
  }
  func.func @depthwise_conv_3d_ncdhw_cdhw(%arg0: memref<2x2x4x9x8xf32>, %arg1: memref<2x2x2x3xf32>, %arg2: memref<2x2x2x3x2xf32>) {
    linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x2x4x9x8xf32>, memref<2x2x2x3xf32>) outs(%arg2 : memref<2x2x2x3x2xf32>)
    return
  }
  func.func @depthwise_conv_3d_ndhwc_dhwcm(%arg0: memref<2x4x9x8x2xf32>, %arg1: memref<2x2x3x2x3xf32>, %arg2: memref<2x2x3x2x2x3xf32>) {
    linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x4x9x8x2xf32>, memref<2x2x3x2x3xf32>) outs(%arg2 : memref<2x2x3x2x2x3xf32>)
    return
  }
  func.func @pooling_nwc_sum(%arg0: memref<2x5x2xf32>, %arg1: memref<3xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.pooling_nwc_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xf32>, memref<3xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @pooling_nwc_max(%arg0: memref<2x5x2xf32>, %arg1: memref<3xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xf32>, memref<3xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @pooling_nwc_min(%arg0: memref<2x5x2xf32>, %arg1: memref<3xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.pooling_nwc_min {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xf32>, memref<3xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @pooling_nwc_max_unsigned(%arg0: memref<2x5x2xi8>, %arg1: memref<3xi8>, %arg2: memref<2x2x2xi32>) {
    linalg.pooling_nwc_max_unsigned {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xi8>, memref<3xi8>) outs(%arg2 : memref<2x2x2xi32>)
    return
  }
  func.func @pooling_nwc_min_unsigned(%arg0: memref<2x5x2xi8>, %arg1: memref<3xi8>, %arg2: memref<2x2x2xi32>) {
    linalg.pooling_nwc_min_unsigned {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x2xi8>, memref<3xi8>) outs(%arg2 : memref<2x2x2xi32>)
    return
  }
  func.func @pooling_ncw_sum(%arg0: memref<2x2x5xf32>, %arg1: memref<3xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.pooling_ncw_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x2x5xf32>, memref<3xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @pooling_ncw_max(%arg0: memref<2x2x5xf32>, %arg1: memref<3xf32>, %arg2: memref<2x2x2xf32>) {
    linalg.pooling_ncw_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x2x5xf32>, memref<3xf32>) outs(%arg2 : memref<2x2x2xf32>)
    return
  }
  func.func @pooling_nhwc_sum(%arg0: memref<2x6x8x2xf32>, %arg1: memref<2x3xf32>, %arg2: memref<2x3x2x2xf32>) {
    linalg.pooling_nhwc_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<2x3xf32>) outs(%arg2 : memref<2x3x2x2xf32>)
    return
  }
  func.func @pooling_nhwc_max(%arg0: memref<2x6x8x2xf32>, %arg1: memref<2x3xf32>, %arg2: memref<2x3x2x2xf32>) {
    linalg.pooling_nhwc_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<2x3xf32>) outs(%arg2 : memref<2x3x2x2xf32>)
    return
  }
  func.func @pooling_nhwc_min(%arg0: memref<2x6x8x2xf32>, %arg1: memref<2x3xf32>, %arg2: memref<2x3x2x2xf32>) {
    linalg.pooling_nhwc_min {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xf32>, memref<2x3xf32>) outs(%arg2 : memref<2x3x2x2xf32>)
    return
  }
  func.func @pooling_nhwc_max_unsigned(%arg0: memref<2x6x8x2xi8>, %arg1: memref<2x3xi8>, %arg2: memref<2x3x2x2xi32>) {
    linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xi8>, memref<2x3xi8>) outs(%arg2 : memref<2x3x2x2xi32>)
    return
  }
  func.func @pooling_nhwc_min_unsigned(%arg0: memref<2x6x8x2xi8>, %arg1: memref<2x3xi8>, %arg2: memref<2x3x2x2xi32>) {
    linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x8x2xi8>, memref<2x3xi8>) outs(%arg2 : memref<2x3x2x2xi32>)
    return
  }
  func.func @pooling_nchw_sum(%arg0: memref<2x2x6x8xf32>, %arg1: memref<2x3xf32>, %arg2: memref<2x2x3x2xf32>) {
    linalg.pooling_nchw_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x2x6x8xf32>, memref<2x3xf32>) outs(%arg2 : memref<2x2x3x2xf32>)
    return
  }
  func.func @pooling_nchw_max(%arg0: memref<2x2x6x8xf32>, %arg1: memref<2x3xf32>, %arg2: memref<2x2x3x2xf32>) {
    linalg.pooling_nchw_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x2x6x8xf32>, memref<2x3xf32>) outs(%arg2 : memref<2x2x3x2xf32>)
    return
  }
  func.func @pooling_ndhwc_sum(%arg0: memref<2x4x9x8x2xf32>, %arg1: memref<2x2x3xf32>, %arg2: memref<2x2x3x2x2xf32>) {
    linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x4x9x8x2xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<2x2x3x2x2xf32>)
    return
  }
  func.func @pooling_ndhwc_max(%arg0: memref<2x4x9x8x2xf32>, %arg1: memref<2x2x3xf32>, %arg2: memref<2x2x3x2x2xf32>) {
    linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x4x9x8x2xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<2x2x3x2x2xf32>)
    return
  }
  func.func @pooling_ndhwc_min(%arg0: memref<2x4x9x8x2xf32>, %arg1: memref<2x2x3xf32>, %arg2: memref<2x2x3x2x2xf32>) {
    linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 3]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x4x9x8x2xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<2x2x3x2x2xf32>)
    return
  }
  func.func @plain_steps(%arg0: tensor<1x8x2xf32>, %arg1: tensor<3x2x4xf32>, %arg2: tensor<1x6x4xf32>) {
    %0 = linalg.conv_1d_nwc_wcf ins(%arg0, %arg1 : tensor<1x8x2xf32>, tensor<3x2x4xf32>) outs(%arg2 : tensor<1x6x4xf32>) -> tensor<1x6x4xf32>
    %1 = linalg.conv_1d_nwc_wcf {strides = dense<1> : vector<1xi64>} ins(%arg0, %arg1 : tensor<1x8x2xf32>, tensor<3x2x4xf32>) outs(%arg2 : tensor<1x6x4xf32>) -> tensor<1x6x4xf32>
    return
  }
}
