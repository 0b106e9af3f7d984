cuda_err_stage(classify USES text util LIBRARIES re2::re2)
cuda_err_embed(cuda_err_classify common_words ${PROJECT_SOURCE_DIR}/data/common-words.txt)
cuda_err_embed(cuda_err_classify cues ${PROJECT_SOURCE_DIR}/data/cues.toml)
cuda_err_embed(cuda_err_classify fix_cues ${PROJECT_SOURCE_DIR}/data/fix-cues.toml)
