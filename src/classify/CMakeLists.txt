cuda_err_stage(classify USES text util LIBRARIES re2::re2)
cuda_err_embed(cuda_err_classify common_words ${PROJECT_SOURCE_DIR}/data/common-words.txt)
