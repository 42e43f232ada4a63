import io
import struct
import wave

import numpy as np
import pytest
from scipy.io import wavfile

import paddle
from paddle import audio

SOUND = [[0.0, 0.5, -1.0, 0.25], [-0.5, 0.125, 0.75, 0.0]]


def test_a_saved_file_reads_back_here_and_in_scipy(tmp_path):
    path = tmp_path / "sound.wav"
    audio.save(path, paddle.to_tensor(SOUND, "float64"), 8000)
    assert wavfile.read(path)[1].T.tolist() == (np.array(SOUND) * 2**15).tolist()
    assert list(vars(audio.info(path)).values()) == [8000, 4, 2, 16, "PCM_S"]
    samples, rate = audio.load(str(path))
    assert (samples.tolist(), samples.dtype, rate) == (SOUND, paddle.float32, 8000)
    assert audio.load(path, 1, 2, False, False)[0].tolist() == [[16384, 4096], [-32768, 24576]]
    assert audio.load(path, 3)[0].tolist() == [[0.25], [0.0]]
    assert audio.load(path, 9)[0].shape == [2, 0]


def test_loud_samples_are_clipped_and_file_objects_stay_open():
    file = io.BytesIO()
    audio.save(file, paddle.to_tensor([[1.0], [7.0], [-7.0]]), 100, channels_first=False)
    file.seek(0)
    assert audio.load(file, normalize=False)[0].tolist() == [[32767, 32767, -32768]]
    assert not file.closed


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_every_sample_width(tmp_path, width):
    path = str(tmp_path / "sound.wav")
    levels = [int(value * 2 ** (8 * width - 1)) + 128 * (width == 1) for value in SOUND[0]]
    with wave.open(path, "wb") as sound:
        sound.setparams((1, width, 100, 4, "NONE", ""))
        sound.writeframes(b"".join([level.to_bytes(width, "little", signed=width > 1) for level in levels]))
    assert audio.load(path)[0].tolist() == SOUND[:1]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_floats_are_read_as_they_are(tmp_path, dtype):
    wavfile.write(path := tmp_path / "sound.wav", 100, np.array(SOUND, dtype).T * 2)
    assert list(vars(audio.info(path)).values()) == [100, 4, 2, int(dtype[-2:]), "PCM_F"]
    samples, rate = audio.load(path, 1, 2)
    assert (samples.tolist(), samples.dtype, rate) == ([[1, -2], [0.25, 1.5]], paddle.float32, 100)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("width, kind", [(1, 1), (2, 1), (3, 1), (4, 1), (4, 3)])
def test_an_extensible_header(width, kind):
    levels = [int(value * 2 ** (8 * width - 1)) + 128 * (width == 1) for value in SOUND[0]]
    data = b"".join([level.to_bytes(width, "little", signed=width > 1) for level in levels])
    header = struct.pack("<2H2I4H2I", 0xFFFE, 1, 100, 100 * width, width, 8 * width, 22, 8 * width, 4, kind)
    chunks = {
        b"fmt ": header + bytes.fromhex("00001000800000aa00389b71"),
        b"PEAK": bytes(16),
        b"data": data if kind == 1 else struct.pack("<4f", *SOUND[0]),
    }
    body = b"WAVE" + b"".join([name + struct.pack("<I", len(chunk)) + chunk for name, chunk in chunks.items()])
    content = b"RIFF" + struct.pack("<I", len(body)) + body
    assert audio.load(io.BytesIO(content))[0].tolist() == SOUND[:1]
    assert audio.info(io.BytesIO(content)).bits_per_sample == 8 * width


def test_other_files_name_the_cause(tmp_path):
    path = tmp_path / "sound.wav"
    wavfile.write(path, 100, np.zeros(4, "float32"))
    floats = path.read_bytes()
    causes = {floats[:-4]: "cut off", floats[:20] + b"\x06" + floats[21:]: "ALAW", b"ID3 and so on": "RIFF"}
    for content, cause in [*causes.items(), (b"", "within its header")]:
        path.write_bytes(content)
        with pytest.raises(NotImplementedError, match=cause):
            audio.load(path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-4], "cut off after 3 of its 4 frames"),
        (lambda data: data[:-1], "cut off after 3 of its 4 frames"),
        (lambda data: data[:44], "cut off after 0"),
        (lambda data: data[:30], "within its header"),
        (lambda data: data[:40] + bytes(4) + data[44:], "counts no frames"),
        (lambda data: data[:4] + bytes([40, 0, 0, 0]) + data[8:], "lengths in its header"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage, cause):
    path = tmp_path / "sound.wav"
    audio.save(path, paddle.to_tensor(SOUND), 8000)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=rf"sound\.wav.*{cause}"):
        audio.load(path)


def test_a_file_written_to_a_pipe_has_the_frames_that_it_holds(tmp_path):
    path, unknown = tmp_path / "sound.wav", b"\xff" * 4
    audio.save(path, paddle.to_tensor(SOUND), 8000)
    data = path.read_bytes()
    path.write_bytes(data[:4] + unknown + data[8:40] + unknown + data[44:])
    assert (audio.load(path)[0].tolist(), audio.info(path).num_samples) == (SOUND, 4)


def test_a_refused_save_keeps_the_earlier_file(tmp_path):
    path = tmp_path / "sound.wav"
    path.write_bytes(b"earlier")
    for samples, cause in [([[float("nan")]], "NaN"), ([[1]], "int64"), ([[0.0]] * 40000, "channels_first")]:
        with pytest.raises(ValueError, match=cause):
            audio.save(path, paddle.to_tensor(samples), 100)
    assert path.read_bytes() == b"earlier"


def test_the_one_backend():
    audio.backends.set_backend(audio.backends.get_current_backend())
    assert audio.backends.list_available_backends() == ["wave_backend"]
    with pytest.raises(NotImplementedError, match="soundfile"):
        audio.backends.set_backend("soundfile")
