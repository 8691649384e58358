from tools.translations import sources


def test_every_message_that_we_reword_is_still_the_libraries_and_is_extracted():
    assert {sources.key_of(message) for message in sources.library_gaps("de")} >= sources.REWORDED
