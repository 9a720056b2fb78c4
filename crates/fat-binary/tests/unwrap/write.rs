//! Writers for the containers that no installed tool produces, and for hostile ones.

use std::io::{Cursor, Write};

use md5::{Digest, Md5};

pub(crate) const BITCODE: &[u8] = b"BC\xC0\xDEbitcode.";
pub(crate) const SPIRV: &[u8] = b"\x03\x02\x23\x07spirv...";
pub(crate) const ZLIB: u16 = 0;
pub(crate) const ZSTD: u16 = 1;

pub(crate) fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u64).to_le_bytes()).collect()
}

pub(crate) fn padded(bytes: &[u8], alignment: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes.resize(bytes.len().next_multiple_of(alignment), 0);
    bytes
}

pub(crate) fn patched(file: &[u8], at: usize, patch: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at..at + patch.len()].copy_from_slice(patch);
    file
}

pub(crate) fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(bytes, 1).unwrap()
}

pub(crate) fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = [b"__CLANG_OFFLOAD_BUNDLE__", &words(&[entries.len()])[..]].concat();
    let mut offset = 32 + entries.iter().map(|(id, _)| 24 + id.len()).sum::<usize>();
    for (id, image) in entries {
        file.extend(words(&[offset, image.len(), id.len()]));
        file.extend(id.bytes());
        offset += image.len();
    }
    entries.iter().for_each(|(_, image)| file.extend_from_slice(image));
    file
}

pub(crate) fn compressed(version: u16, method: u16, bundle: &[u8]) -> Vec<u8> {
    let stream = if method == ZSTD {
        zstd(bundle)
    } else {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bundle).unwrap();
        encoder.finish().unwrap()
    };
    let short = |value: usize| (value as u32).to_le_bytes();
    let sizes = match version {
        1 => short(bundle.len()).to_vec(),
        2 => [short(24 + stream.len()), short(bundle.len())].concat(),
        _ => words(&[32 + stream.len(), bundle.len()]),
    };
    let hash = Md5::digest(bundle);
    [&b"CCOB"[..], &version.to_le_bytes(), &method.to_le_bytes(), &sizes, &hash[..8], &stream]
        .concat()
}

/// Version 2, from each entry's triple, arch and image.
pub(crate) fn offload_binary(entries: &[(&str, &str, Option<&[u8]>)]) -> Vec<u8> {
    let mut table = Vec::new();
    let mut heap = Vec::new();
    let mut put = |bytes: &[u8]| {
        heap.extend_from_slice(bytes);
        32 + 40 * entries.len() + heap.len() - bytes.len()
    };
    for &(triple, arch, image) in entries {
        let triple = [put(b"triple\0"), put(triple.as_bytes()), triple.len()];
        let arch = [put(b"arch\0"), put(arch.as_bytes()), arch.len()];
        let strings = put(&words(&[triple, arch].concat()));
        table.extend([2, 0, 4, 0, u8::from(image.is_none()), 0, 0, 0]);
        let image = image.unwrap_or_default();
        table.extend(words(&[strings, 2, put(image), image.len()]));
    }
    let header = words(&[32 + table.len() + heap.len(), 32, entries.len()]);
    [&b"\x10\xFF\x10\xAD\x02\0\0\0"[..], &header, &table, &heap].concat()
}

/// Where [`library`] loads a section.
pub(crate) fn address(section: usize) -> usize {
    (section + 1) << 20
}

/// An x86-64 shared library with these sections, all of them loaded.
pub(crate) fn library(sections: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = padded(b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0\x3e\0\x01", 64);
    let names = sections.iter().map(|(name, _)| format!("\0{name}")).collect::<String>() + "\0";
    let mut table = vec![0; 64];
    let mut name_at = 1;
    for (index, (name, data)) in sections.iter().enumerate() {
        table.extend(words(&[
            name_at | 1 << 32,
            2,
            address(index),
            file.len(),
            data.len(),
            0,
            1,
            0,
        ]));
        file.extend_from_slice(data);
        name_at += name.len() + 1;
    }
    table.extend(words(&[3 << 32, 0, 0, file.len(), names.len(), 0, 1, 0]));
    let file = padded(&[&file, names.as_bytes()].concat(), 8);
    let file = patched(&file, 40, &words(&[file.len()]));
    let count = sections.len() as u8 + 2;
    [patched(&file, 58, &[64, 0, count, 0, count - 1, 0]), table].concat()
}

pub(crate) fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = b"!<arch>\n".to_vec();
    for (name, data) in members {
        file.extend(format!("{:48}{:<10}`\n", format!("{name}/"), data.len()).bytes());
        file.extend(padded(data, 2));
    }
    file
}

pub(crate) fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(data).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub(crate) fn message_pack(value: &serde_json::Value) -> Vec<u8> {
    rmp_serde::to_vec(value).unwrap()
}

/// From each image's key, processor and bytes.
pub(crate) fn kpack(is_compressed: bool, images: &[(&str, &str, &[u8])]) -> Vec<u8> {
    use serde_json::json;
    let mut file = padded(b"KPAK\x01", 64);
    let mut index = json!({"format_version": 1, "compression_scheme": "none", "blobs": []});
    if is_compressed {
        index = json!({"compression_scheme": "zstd-per-kernel", "zstd_offset": 64});
        file.extend((images.len() as u32).to_le_bytes());
    }
    for (ordinal, &(key, processor, image)) in images.iter().enumerate() {
        index["toc"][key][processor] = json!({"type": "hsaco", "ordinal": ordinal});
        if let Some(blobs) = index.get_mut("blobs").and_then(|blobs| blobs.as_array_mut()) {
            blobs.push(json!({"offset": file.len(), "size": image.len()}));
            file.extend_from_slice(image);
        } else {
            // The size is optional.
            if ordinal % 2 == 0 {
                index["toc"][key][processor]["original_size"] = json!(image.len());
            }
            let frame = zstd(image);
            file.extend((frame.len() as u32).to_le_bytes());
            file.extend(frame);
        }
    }
    [patched(&file, 8, &words(&[file.len()])), message_pack(&index)].concat()
}

/// A linked SYCL library with these images in one section.
pub(crate) fn sycl(is_compressed: bool, images: &[&[u8]]) -> Vec<u8> {
    let (mut section, mut table) = (Vec::new(), Vec::new());
    for image in images {
        table.extend(words(&[address(0) + section.len(), image.len()]));
        section.extend(padded(&if is_compressed { zstd(image) } else { image.to_vec() }, 16));
    }
    library(&[("__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen", &section), (".tgtimg", &table)])
}
