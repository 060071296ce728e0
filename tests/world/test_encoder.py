import asyncio
import shutil
import threading

import huggingface_hub
import numpy as np
import pytest

from heedful import Config, load_plugins, open_agent
from heedful.world.encoder import (
    DEFAULT_MODEL,
    MAX_SENTENCES,
    TOKENIZER_FILE,
    WEIGHT_FILES,
    Encoder,
    EncoderUnavailableError,
)
from heedful.world.memories import Memories


def test_similar_meanings_lie_closer(encoder):
    puppy, dog, tax = encoder.embed(["I adopted a puppy", "We have a new dog", "The tax return is late"])
    assert puppy @ dog > puppy @ tax + 0.3


def test_a_sentence_has_the_same_vector_in_any_company(encoder):
    encoding = encoder.encode("The build is green. I feel awful today and nothing at all seems to help.")
    assert encoding.sentences[0] == "The build is green."
    np.testing.assert_array_equal(encoding.vectors[0], encoder.encode("The build is green.").vectors[0])


@pytest.mark.parametrize("text", ["", " \n", "half \ud83d pair", "안녕하세요", "One. Two."])
def test_any_text_gives_unit_vectors(encoder, text):
    encoding = encoder.encode(text)
    assert encoding.vectors.shape == (len(encoding.sentences), encoder.dimensions)
    assert encoding.vector.dtype == encoding.vectors.dtype == np.float32
    assert np.linalg.norm([*encoding.vectors, encoding.vector], axis=1) == pytest.approx(1, abs=1e-5)


def test_a_huge_message_keeps_its_two_ends(encoder):
    sentences = encoder.encode("First. " + "More. " * 7000 + "Last.").sentences
    assert (len(sentences), sentences[0], sentences[-1]) == (MAX_SENTENCES, "First.", "Last.")


def test_a_cached_model_is_not_downloaded_again(encoder, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    assert Encoder.load().dimensions == encoder.dimensions


def test_a_folder_serves_in_place_of_the_hub(encoder, tmp_path):
    for name in (TOKENIZER_FILE, WEIGHT_FILES[0]):
        shutil.copy(huggingface_hub.try_to_load_from_cache(DEFAULT_MODEL, name), tmp_path / name.split("/")[-1])
    encoding = Encoder.load(str(tmp_path)).encode("hello")
    np.testing.assert_array_equal(encoding.vectors, encoder.embed(["hello"]))
    assert encoding.from_default_model


@pytest.mark.parametrize("files", [[], ["model.onnx", TOKENIZER_FILE]])
def test_missing_or_damaged_files_say_how_to_supply_them(tmp_path, files):
    for name in files:
        (tmp_path / name).write_text("damaged")
    with pytest.raises(EncoderUnavailableError, match=r"copy tokenizer\.json and .* into a folder"):
        Encoder.load(str(tmp_path))


def test_an_english_model_admits_that_it_cannot_read_korean(encoder):
    assert encoder.understands("where is the café?")
    assert not encoder.understands("API 키는 어디에 있어요?")


async def test_a_hub_that_does_not_answer_holds_up_no_start_and_the_encoder_joins_later(monkeypatch, tmp_path):
    answered, taken = threading.Event(), asyncio.Event()
    monkeypatch.setattr(Encoder, "load", lambda name: answered.wait() and name)
    monkeypatch.setattr(Memories, "use_encoder", lambda _memories, _encoder: taken.set())
    config = Config.of({"memory": {"encoder": "slow/hub"}, "storage": {"folder": tmp_path}})
    async with asyncio.timeout(10), open_agent(config, [], catalog=load_plugins(config, [])) as agent:
        assert agent.runtime.memories.encoder is None
        answered.set()
        await taken.wait()


async def test_what_was_remembered_before_the_encoder_came_is_found_by_its_meaning(chat, encoder):
    await chat.say("/remember my puppy keeps chewing the sofa")
    await chat.say("/recall dog")
    chat.agent.runtime.memories.use_encoder(encoder)
    await chat.say("/recall dog")
    assert "puppy" in (await chat.say("/recall dog destroys furniture")).text
