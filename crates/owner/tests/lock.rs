use std::{fs, net::IpAddr, os::unix::fs::PermissionsExt};

use model::{remote::Subscription, time::DAY};
use owner::{Lock, Refusal, SESSION_LIFE};

const HERE: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

#[test]
fn a_link_chooses_the_password_once() {
    let folder = tempfile::tempdir().unwrap();
    let lock = Lock::at(folder.path(), false);
    assert_eq!(lock.sign_in("", HERE, None, 0).unwrap_err(), Refusal::NoPasswordYet);
    let link = lock.new_link(0).unwrap();
    assert_eq!(lock.use_link("guess", "long enough", 0).unwrap_err(), Refusal::SpentLink);
    assert_eq!(lock.use_link(&link, "long enough", DAY).unwrap_err(), Refusal::SpentLink);
    assert_eq!(lock.use_link(&link, "short", 0).unwrap_err(), Refusal::ShortPassword);
    let session = lock.use_link(&link, "月色真美月色真美", 0).unwrap().session;
    assert_eq!(lock.use_link(&link, "another one", 0).unwrap_err(), Refusal::SpentLink);

    let restarted = Lock::at(folder.path(), false);
    assert!(
        restarted.admits(&session, SESSION_LIFE - 1).unwrap() && !restarted.admits(&session, SESSION_LIFE).unwrap()
    );
    assert!(restarted.sign_in("月色真美月色真美", HERE, None, 0).is_ok());
    let file = folder.path().join("owner.json");
    let stored = fs::read_to_string(&file).unwrap();
    assert!(stored.contains("$argon2id$") && !stored.contains(&session) && !stored.contains("月色"));
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn sessions_end_one_at_a_time_or_together() {
    let folder = tempfile::tempdir().unwrap();
    let lock = Lock::at(folder.path(), true);
    lock.fix("first").unwrap();
    let sessions = [(); 3].map(|()| lock.sign_in("first", HERE, None, 0).unwrap().session);
    let open = || sessions.each_ref().map(|session| lock.admits(session, 0).unwrap());
    lock.fix("first").unwrap();
    lock.sign_out("a stranger's", "", true, 0).unwrap();
    lock.sign_out(&sessions[0], "", false, 0).unwrap();
    assert_eq!(open(), [false, true, true]);
    lock.sign_out(&sessions[1], "", true, 0).unwrap();
    assert_eq!(open(), [false; 3]);

    let session = lock.sign_in("first", HERE, None, 0).unwrap().session;
    lock.fix("second").unwrap();
    assert!(!lock.admits(&session, 0).unwrap());
}

#[test]
fn a_guesser_at_the_owners_address_cannot_shut_them_out() {
    let folder = tempfile::tempdir().unwrap();
    let lock = Lock::at(folder.path(), true);
    lock.fix("right").unwrap();
    let device = lock.sign_in("right", HERE, None, 0).unwrap().device;
    let guesses: Vec<_> = (0..10).map(|_| lock.sign_in("wrong", HERE, Some("forged"), 0).unwrap_err()).collect();
    assert_eq!(guesses[8], Refusal::WrongPassword);
    assert!(matches!(lock.sign_in("right", HERE, None, 0), Err(Refusal::TooSoon { seconds: 1..=31 })));

    assert!(lock.sign_in("right", HERE, Some(&device), 0).is_ok());
    assert!(lock.sign_in("right", "::1".parse().unwrap(), None, 0).is_ok());
    assert!(lock.use_link(&lock.new_link(0).unwrap(), "", 0).is_ok());
}

#[test]
fn signing_out_ends_a_subscription_that_an_earlier_session_made() {
    let folder = tempfile::tempdir().unwrap();
    let lock = Lock::at(folder.path(), true);
    lock.fix("right").unwrap();
    let [first, other] = [(); 2].map(|()| lock.sign_in("right", HERE, None, 0).unwrap().device);
    for device in [&first, &other] {
        lock.subscribe(Subscription { endpoint: device.clone(), ..Subscription::default() }, device, 0).unwrap();
    }
    let later = lock.sign_in("right", HERE, Some(&first), SESSION_LIFE).unwrap();
    lock.carry_over(&first, &later.device).unwrap();
    lock.sign_out(&later.session, &later.device, false, SESSION_LIFE).unwrap();
    assert!(matches!(&lock.push().unwrap().subscribers[..], [one] if one.subscription.endpoint == other));
}
